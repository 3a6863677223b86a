"""Emberfall's rules, par search and floor generator, on the standard library alone."""
