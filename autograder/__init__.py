"""Checks and grading for the svmkit course."""
