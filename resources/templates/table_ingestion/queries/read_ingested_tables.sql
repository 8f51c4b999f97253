-- A table with a watermark gets only its new and changed rows. Any other is replaced.
SELECT source_table, target_table, key_columns, watermark
FROM config.ingested_tables;
