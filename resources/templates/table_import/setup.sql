CREATE SCHEMA IF NOT EXISTS config;
CREATE SCHEMA IF NOT EXISTS imported;

CREATE TABLE IF NOT EXISTS config.source_tables AS
FROM VALUES ('samples.wanderbricks.properties', 'properties'), ('workspace.config.source_tables', 'source_tables')
    AS sources(source_table, target_table);
