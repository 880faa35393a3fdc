"""Grade a class: repair each submission, run it in isolation and record the result."""
