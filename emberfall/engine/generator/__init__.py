"""The making of floors: seeded layouts, kept only once they are proved."""
