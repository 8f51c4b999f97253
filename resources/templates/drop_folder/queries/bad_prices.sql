-- Any row that this finds fails the file, and undoes its load.
SELECT * FROM deliveries WHERE source_file = :path AND (price IS NULL OR price < 0);
