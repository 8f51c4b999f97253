CREATE SCHEMA config;

CREATE TABLE config.property_segments (property_type VARCHAR, min_price INTEGER);

INSERT INTO config.property_segments
VALUES ('Urban Year-Round', 150), ('Summer Getaway', 200), ('Ski Resort', 250);

CHECKPOINT;
