CREATE SCHEMA IF NOT EXISTS config;

CREATE TABLE IF NOT EXISTS config.customers AS
FROM VALUES ('Agency A', 1), ('Agency B', 7), ('Agency C', 23) AS customers(customer, destination_id);
