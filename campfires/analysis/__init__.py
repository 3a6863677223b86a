"""The review of a solve. docs/campfires-review.md defines what it finds."""
