-- The schema erp stands in for a server. To copy from a real one, choose it in the step copy.
CREATE SCHEMA IF NOT EXISTS erp;
CREATE SCHEMA IF NOT EXISTS landing;
CREATE SCHEMA IF NOT EXISTS config;

CREATE TABLE IF NOT EXISTS erp.customers AS
FROM VALUES (1, 'Alder Timber', 'DE', TIMESTAMP '2026-01-05 09:12:00'),
            (2, 'Birch & Sons', 'GB', TIMESTAMP '2026-01-06 14:30:00'),
            (3, 'Cedar Paper', 'FR', TIMESTAMP '2026-01-09 08:05:00')
    AS customers(id, name, country, updated_at);

CREATE TABLE IF NOT EXISTS erp.orders AS
SELECT range + 1 AS id, range % 3 + 1 AS customer_id, CAST(49.5 + range % 17 * 12.25 AS DECIMAL(12, 2)) AS amount,
       TIMESTAMP '2026-01-10 08:00:00' + to_hours(range) AS updated_at
FROM range(200);

CREATE TABLE IF NOT EXISTS erp.countries AS
FROM VALUES ('DE', 'Germany'), ('FR', 'France'), ('GB', 'United Kingdom') AS countries(code, name);

CREATE TABLE IF NOT EXISTS config.ingested_tables AS
FROM VALUES ('erp.customers', 'landing.customers', 'id', 'updated_at'),
            ('erp.orders', 'landing.orders', 'id', 'updated_at'),
            ('erp.countries', 'landing.countries', NULL, NULL)
    AS ingested(source_table, target_table, key_columns, watermark);
