CREATE SCHEMA IF NOT EXISTS reports;

CREATE TABLE IF NOT EXISTS reports.daily_listings (day DATE, new_listings BIGINT, avg_price DOUBLE);
