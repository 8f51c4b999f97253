SELECT source_table, target_table
FROM workspace.config.source_tables;
