"""A file becomes a table. Start at reading.py."""

from knn_lesson.tables.reading import read_table
from knn_lesson.tables.table import Table

__all__ = ["Table", "read_table"]
