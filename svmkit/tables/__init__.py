"""Read a learner's own table."""

from svmkit.tables.reader import read_table
from svmkit.tables.table import Table

__all__ = ["Table", "read_table"]
