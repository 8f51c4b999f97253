"""Runs notebooks for Rowcall, with the parts of dbutils and spark that jobs use."""
