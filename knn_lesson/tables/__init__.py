"""A file becomes a table. Start at table.py."""

from knn_lesson.tables.table import Table, read_table

__all__ = ["Table", "read_table"]
