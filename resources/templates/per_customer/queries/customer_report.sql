-- One customer's report: the listings at its destination, by type.
SELECT :customer AS customer, property_type, count(*) AS listings, round(avg(base_price), 2) AS avg_price
FROM samples.wanderbricks.properties
WHERE destination_id = :destination_id
GROUP BY property_type
ORDER BY listings DESC, property_type;
