"""The folder of results: its record, the marking workbook, the tables and the pages."""
