-- Untick a row in the control table, and the next run leaves it out.
SELECT feature, discount
FROM workspace.config.features
WHERE enabled;
