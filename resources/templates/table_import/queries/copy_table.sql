-- A marker stands for a value. IDENTIFIER turns that value into a name, safely quoted.
CREATE OR REPLACE TABLE IDENTIFIER('workspace.imported.' || :target_table) AS
SELECT * FROM IDENTIFIER(:source_table);

SELECT count(*) AS rows_imported FROM IDENTIFIER('workspace.imported.' || :target_table);
