"""Renews the checkpoints that ranks are counted from. Ranks are exact without this, only slower."""

from django.db import connection, transaction
from django.db.models import Count, F, OuterRef, Subquery
from django.db.models.functions import Coalesce

from hub.dailies.models import NamedLock
from hub.pacing import then_rest
from leaderboards.models import RankChange, RankCheckpoint
from leaderboards.queries.ranks import Listing

SPACING = 250
"""Rows from one checkpoint to the next."""
MOST_IN_A_RUN = 200

FORGET_CHANGES = "DELETE FROM {changes} WHERE listing = %(name)s"
FORGET_CHECKPOINTS = "DELETE FROM {checkpoints} WHERE listing = %(name)s"
# It steps along the index alone, which is ten times as fast as numbering every row.
MARKS = """
    marks (ahead, id) AS (
        SELECT %(spacing)s, (SELECT r.{id} FROM {listed} ORDER BY {key} LIMIT 1 OFFSET %(spacing)s)
        UNION ALL
        SELECT ahead + %(spacing)s, (
            SELECT r.{id} FROM {listed} AND ({key}) >= (m.sort_key, m.finished_at, m.{id})
            ORDER BY {key} LIMIT 1 OFFSET %(spacing)s)
        FROM marks JOIN {table} m ON m.{id} = marks.id)
"""
INSERT = """
    INSERT INTO {checkpoints} (listing, sort_key, finished_at, row_id, ahead)
    SELECT %(name)s, {key}, ahead FROM marks JOIN {table} r ON r.{id} = marks.id
"""
STATEMENTS = {
    "sqlite": [FORGET_CHANGES, FORGET_CHECKPOINTS, f"WITH RECURSIVE {MARKS} {INSERT}"],
    # One statement has one snapshot, so it forgets just those changes whose rows it has counted.
    "postgresql": [
        f"WITH RECURSIVE {MARKS}, a AS ({FORGET_CHANGES}), b AS ({FORGET_CHECKPOINTS}) {INSERT}"
    ],
}


def renew_stale() -> None:
    """A long leaderboard takes longer to go through, so it waits for more changes."""
    latest = RankCheckpoint.objects.filter(listing=OuterRef("listing")).order_by("-ahead")
    changed = RankChange.objects.values("listing").annotate(changes=Count("*"))
    sized = changed.annotate(rows=Coalesce(Subquery(latest.values("ahead")[:1]), 0))
    stale = sized.filter(rows__lte=F("changes") * SPACING).order_by("-changes")
    for name in stale.values_list("listing", flat=True)[:MOST_IN_A_RUN]:
        with then_rest():
            renew(Listing(name))


def renew_all() -> None:
    changed = RankChange.objects.values_list("listing", flat=True)
    for name in changed.union(RankCheckpoint.objects.values_list("listing", flat=True)):
        renew(Listing(name))


@transaction.atomic
def renew(listing: Listing) -> None:
    NamedLock.acquire("rank checkpoints")  # Only against another renewal. No result waits for it.
    for statement in STATEMENTS[connection.vendor]:
        listing.execute(statement, spacing=SPACING)
