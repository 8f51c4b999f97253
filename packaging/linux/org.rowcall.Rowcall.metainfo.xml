<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.rowcall.Rowcall</id>
  <name>Rowcall</name>
  <summary>Run a query or notebook for each row of a control table</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Rowcall is a job designer for analysts. Keep a list of work in a table, draw a job that runs a SQL query or a
      Python notebook for each row, read each row's output, and re-run only what failed.
    </p>
    <p>Jobs run on an embedded DuckDB, on PostgreSQL, through ODBC or on Spark, and can be exchanged with Databricks.</p>
  </description>
  <launchable type="desktop-id">org.rowcall.Rowcall.desktop</launchable>
  <provides>
    <binary>rowcall</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
