"""A module for each crowd. It has a `TITLE`, `async measure(version)` and `targets(old, new)`."""
