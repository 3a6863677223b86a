"""Scripts that fill a site's database. Each runs under both versions, so uses what both have."""
