"""Each process counts in memory and stores its totals now and then; a scrape adds them up.

The database is the one thing that all processes share, on any number of hosts, and that a flushed
Redis or a killed process does not take with it.
"""
