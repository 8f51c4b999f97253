INSERT INTO loaded_files VALUES (:path, :row_count, now());
