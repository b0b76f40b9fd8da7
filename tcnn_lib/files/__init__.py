"""Text files and tables, read and written. Nothing here knows of a problem."""
