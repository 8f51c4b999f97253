CREATE SCHEMA IF NOT EXISTS config;

CREATE TABLE IF NOT EXISTS config.features AS
FROM VALUES ('early_bird', 0.10, true), ('long_stay', 0.15, true), ('last_minute', 0.25, false)
    AS features(feature, discount, enabled);
