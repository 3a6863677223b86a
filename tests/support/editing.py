"""For tests of the editor's work."""

from datetime import UTC, datetime, time

from django.contrib.auth.models import Group

from hub.dailies.calendar import DAY
from hub.dailies.models import Daily
from hub.desk.actions import imports
from hub.review.tasks import prove_imports
from tests.support.clocks import TODAY
from tests.support.factories import EASY, make_account

TOMORROW = TODAY + DAY
MIDNIGHT = datetime.combine(TOMORROW, time.min, UTC)

EASY_6 = "AABCCC AAACCC AAAACC AAAADC AEFFDD AFFFFF"
EASY_7 = "ABBCCCD AACCCDD AECCCCD ACCCDDD ACCCDDD FFFFFDD FFFFFGD"
HARD_6 = "ABBCCD AABCCD AAACCC AAACCC AAEECC FAEECC"
NO_ANSWER = "AABCCC ADBBEE AABBEE AABBEE AAAEEE AFAAEE"
SEVERAL_ANSWERS = "ABBBBC ABBBBC AAAACC AAAADD AEADDD AAAFFF"


def make_editor(name="edna"):
    editor = make_account(name)
    editor.is_staff = True
    editor.save()
    editor.groups.add(Group.objects.get(name="Editor"))
    return editor


def grids(*boards):
    return "\n\n".join(board.replace(" ", "\n") for board in boards)


def imported(editor, *boards, credit="Set by Ada"):
    """The boards' candidates, once the worker has been through them."""
    file = imports.receive(editor, "campfires", "boards.txt", grids(*boards).encode(), credit)
    prove_imports()
    return list(file.candidates.order_by("pk"))


def puzzle_on(day, track=EASY):
    daily = Daily.objects.filter(date=day, track=track).first()
    return daily and daily.puzzle


def page_of(puzzle, action=""):
    return f"/admin/review/puzzles/{puzzle.pk}/{action}{'/' if action else ''}"
