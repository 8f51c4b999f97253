# Databricks notebook source
# The defaults are for Run all. In the job, each row of the control table replaces them.
dbutils.widgets.text("property_type", "Ski Resort")
dbutils.widgets.text("min_price", "250")

segment = dbutils.widgets.getAll()
print(f"Analysing {segment['property_type']} from {segment['min_price']} up")

# COMMAND ----------

QUERY = """
    SELECT :property_type AS property_type, count(*) AS property_count, round(avg(base_price), 2) AS avg_price
    FROM samples.wanderbricks.properties AS listing
    WHERE listing.property_type = :property_type AND listing.base_price >= :min_price
"""
display(spark.sql(QUERY, args=segment))
