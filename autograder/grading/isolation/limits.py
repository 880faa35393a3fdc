"""What a student's process may use."""

MEMORY = 2 * 2**30
"""Bytes, beyond what the warm process starts with."""
FILE_SIZE = 64 * 2**20
SCRATCH_SIZE = 256 * 2**20
SCRATCH_FILES = 5_000
OPEN_FILES = 256
TASKS = 64
"""Processes and threads together."""
OUTPUT = 5_000
"""Characters kept of what an instructor's test prints. All other output is discarded."""
MESSAGE = 8 * 2**20
MESSAGE_ITEMS = 200_000

NEEDED_SECONDS = 30.0
"""For a test, or a statement that a graded function relies on: what nbgrader allows a cell."""
SPARE_SECONDS = 2.0
"""For any other statement."""
ALL_SPARE_SECONDS = 6.0
SUBMISSION_SECONDS = 300.0
