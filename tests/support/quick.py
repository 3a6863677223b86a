"""Sites and clusters that start from templates and share their puzzles, to save seconds each.

Use a plain `Site` or `Cluster` to test a first start, or to measure anything.
"""

from tests.support import templates
from tests.support.cluster import Cluster
from tests.support.site import Site

REUSE = {"REUSE_PUZZLES": "1"}


class QuickSite(Site):
    def __init__(self, folder, **options):
        super().__init__(folder, **REUSE | options)

    def launch(self):
        if self.folder.exists():  # One with production settings makes its own, and starts empty.
            self.prepare()
        return super().launch()

    def prepare(self):
        """Copy in what the site lacks. Until then its database is empty, as a restore expects."""
        self.folder.mkdir(exist_ok=True)
        if not self.env.get("FIRESIDE_GAMES") and not (self.folder / "static").exists():
            templates.copy_static_files(self.folder)
        if url := self.env.get("DATABASE_URL"):
            if self.sql("SELECT to_regclass('django_migrations')") == [(None,)]:
                templates.copy_postgres(url)
        elif not (path := self.folder / templates.SQLITE).exists() or not path.stat().st_size:
            templates.copy_sqlite(path)
        return self


class QuickCluster(Cluster):
    def __init__(self, folder, **options):
        super().__init__(folder, **REUSE | options)

    def release(self):
        if not (self.folder / "static").exists():
            templates.copy_static_files(self.folder)
            templates.copy_postgres(self.postgres_url)
        super().release()
