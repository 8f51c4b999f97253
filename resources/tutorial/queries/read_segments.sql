-- The job runs once for each row of this result.
SELECT property_type, min_price
FROM workspace.config.property_segments;
