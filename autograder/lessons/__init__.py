"""Build the notebooks from their sources, and lay out folders for learners and instructors."""
