-- How many listings of one type cost at least the minimum, and what they cost on average.
SELECT :property_type AS property_type,
       count(*) AS property_count,
       round(avg(listing.base_price), 2) AS avg_price
FROM samples.wanderbricks.properties AS listing
WHERE listing.property_type = :property_type
  AND listing.base_price >= :min_price;
