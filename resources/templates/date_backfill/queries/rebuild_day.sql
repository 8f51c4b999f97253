-- Both statements are one transaction, so a day can be rebuilt any number of times.
DELETE FROM workspace.reports.daily_listings WHERE day = :day;

INSERT INTO workspace.reports.daily_listings
SELECT :day, count(*), round(avg(base_price), 2)
FROM samples.wanderbricks.properties
WHERE created_at = :day;
