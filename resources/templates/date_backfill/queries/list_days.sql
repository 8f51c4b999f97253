-- The two markers are job parameters: "Run with different parameters" picks another range.
SELECT day::DATE AS day
FROM generate_series(:first_day::DATE, :last_day::DATE, INTERVAL 1 DAY) AS days(day);
