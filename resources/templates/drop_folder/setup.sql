CREATE TABLE IF NOT EXISTS loaded_files (path TEXT, row_count BIGINT, loaded_at TIMESTAMPTZ);
