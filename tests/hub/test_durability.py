import pytest
from django.db import connection, transaction

from hub.durability import without_fsync

NORMAL, FULL = 1, 2


def level():
    with connection.cursor() as cursor:
        return cursor.execute("PRAGMA synchronous").fetchone()[0]


@pytest.mark.stack("embedded")
def test_later_commits_wait_for_the_disk_again_and_so_does_an_enclosing_one(transactional_db):
    with pytest.raises(LookupError, match=str(NORMAL)), without_fsync():
        raise LookupError(level())
    assert level() == FULL
    with transaction.atomic(), without_fsync():
        assert level() == FULL
