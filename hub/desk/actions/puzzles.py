"""An editor's decisions. Each is one transaction with its entry in the history."""

from datetime import date

from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from hub import clock
from hub.accounts.models import Player
from hub.dailies import actions, schedule
from hub.dailies.actions import EditRefused
from hub.dailies.models import Daily
from hub.desk import queries
from hub.desk.actions import staff
from hub.puzzles.models import Puzzle, ReviewStatus, StaffPreview, Use
from hub.review.models import Report
from hub.review.queries import puzzle_name
from leaderboards.actions import rulings


@transaction.atomic
def look(editor: Player, puzzle: Puzzle) -> None:
    if queries.is_at_stake(editor, puzzle, clock.now()):
        StaffPreview.objects.note(editor.pk, puzzle.game, puzzle.fingerprint)
        record_decision(editor, puzzle, _("Opened before playing"))


@transaction.atomic
def approve(editor: Player, puzzle: Puzzle) -> None:
    if actions.approve(puzzle):
        record_decision(editor, puzzle, _("Approved"))


@transaction.atomic
def reject(editor: Player, puzzle: Puzzle, reason: str) -> None:
    """Have a Daily replaced, or take an imported board out of free play."""
    if puzzle.use == Use.DAILY:
        actions.reject(puzzle, reason)
    else:
        offered = Puzzle.objects.filter(pk=puzzle.pk, is_imported=True, rejection_reason="")
        if not offered.update(status=ReviewStatus.REJECTED, rejection_reason=reason):
            raise EditRefused(_("This board is not on offer in free play."))
    record_decision(editor, puzzle, _("Rejected"), reason)


@transaction.atomic
def swap(editor: Player, puzzle: Puzzle, day: date, reason: str = "") -> None:
    left, other = actions.swap(puzzle, day)
    record_decision(editor, puzzle, _("Moved from %(day)s") % {"day": date_format(left)}, reason)
    if other:
        record_decision(
            editor, other.puzzle, _("Moved from %(day)s") % {"day": date_format(day)}, reason
        )


@transaction.atomic
def set_credit(editor: Player, puzzle: Puzzle, credit: str) -> None:
    if not puzzle.is_imported:
        raise EditRefused(_("Only an imported board has a credit line."))
    if puzzle.use == Use.DAILY:
        actions.hold(puzzle)
    Puzzle.objects.filter(pk=puzzle.pk).update(credit=credit)
    record_decision(editor, puzzle, _("Changed the credit line"), credit)


def void(editor: Player, puzzle: Puzzle, reason: str) -> None:
    now = clock.now()
    schedule.all_go_live(now)  # Or a voided puzzle could yet give way to an approved one.
    with transaction.atomic():
        dailies = Daily.objects.select_for_update(no_key=True)
        daily = dailies.filter(puzzle=puzzle).first()
        if daily is None or not daily.has_gone_live(now):
            raise EditRefused(_("Only a Daily that has gone live can be voided."))
        if not daily.voided_at:
            rulings.void(daily)
            record_decision(editor, puzzle, _("Voided"), reason)


def record_decision(editor: Player, puzzle: Puzzle, what: str, why: str = "") -> None:
    puzzle.refresh_from_db()  # Its name holds its day, which may just have changed.
    staff.record(editor, puzzle, what, why, label=puzzle_name(puzzle))


@transaction.atomic
def close_report(editor: Player, report: Report, reason: str = "") -> None:
    if Report.objects.filter(pk=report.pk, closed_at=None).update(closed_at=clock.now()):
        record_decision(editor, report.puzzle, _("Closed a report"), reason)
