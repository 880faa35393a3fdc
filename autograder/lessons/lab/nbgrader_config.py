"""Validate runs with nbgrader's defaults, and warns unless it finds a file of this name."""
