"""A file for each explorer. In `labkit.explore` itself, its name belongs to the function."""
