from collections.abc import Callable

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from hub.accounts.guests import account_of
from hub.dailies.actions import EditRefused
from hub.desk.actions import puzzles as actions
from hub.desk.forms import CreditForm, ReasonForm, SwapForm
from hub.desk.queries import reviewable
from hub.desk.review.views import puzzles
from hub.desk.review.views.lookups import find_puzzle, posted_ids
from hub.puzzles.models import Puzzle, Use
from hub.review.queries import about, puzzle_name


@require_POST
def approve(request: HttpRequest, pk: int) -> HttpResponse:
    """With `next`, the editor has also agreed to open the puzzle that the button named."""
    editor, puzzle = account_of(request), find_puzzle(pk)
    try:
        actions.approve(editor, puzzle)
    except EditRefused as refusal:
        messages.error(request, about(puzzle_name(puzzle), refusal))
        return redirect("admin:review_puzzle", pk)
    messages.success(request, _("Approved: %(puzzle)s.") % {"puzzle": puzzle_name(puzzle)})
    if following := reviewable().filter(pk__in=posted_ids(request, "next")).first():
        actions.look(editor, following)
        return redirect("admin:review_puzzle", following.pk)
    return redirect("admin:review")


@require_POST
def reject(request: HttpRequest, pk: int) -> HttpResponse:
    puzzle, form = find_puzzle(pk), ReasonForm(request.POST, auto_id="reject_%s")
    done = _("Rejected: %(puzzle)s.")
    if not _carry_out(request, actions.reject, puzzle, form, done):
        return puzzles.show(request, pk, reject_form=form)
    is_replaced = puzzle.use == Use.DAILY
    return redirect("admin:review_replacement" if is_replaced else "admin:review_puzzle", pk)


@require_POST
def swap(request: HttpRequest, pk: int) -> HttpResponse:
    form = SwapForm(request.POST, auto_id="swap_%s")
    done = _("Moved: %(was)s is now %(puzzle)s.")
    if not _carry_out(request, actions.swap, find_puzzle(pk), form, done):
        return puzzles.show(request, pk, swap_form=form)
    return redirect("admin:review")


@require_POST
def set_credit(request: HttpRequest, pk: int) -> HttpResponse:
    form = CreditForm(request.POST)
    done = _("Credit line saved: %(puzzle)s.")
    if not _carry_out(request, actions.set_credit, find_puzzle(pk), form, done):
        return puzzles.show(request, pk, credit_form=form)
    return redirect("admin:review_puzzle", pk)


@require_POST
def void(request: HttpRequest, pk: int) -> HttpResponse:
    form = ReasonForm(request.POST, auto_id="void_%s")
    done = _("Voided: %(puzzle)s.")
    if not _carry_out(request, actions.void, find_puzzle(pk), form, done):
        return puzzles.show(request, pk, void_form=form)
    return redirect("admin:review_puzzle", pk)


def _carry_out(
    request: HttpRequest, decide: Callable[..., None], puzzle: Puzzle, form: Form, done: str
) -> bool:
    if not form.is_valid():
        return False
    was = puzzle_name(puzzle)
    try:
        decide(account_of(request), puzzle, **form.cleaned_data)
    except EditRefused as refusal:
        # Not an error on the form, which the page no longer has if the puzzle has just gone live.
        messages.error(request, about(was, refusal))
        return False
    messages.success(request, done % {"was": was, "puzzle": puzzle_name(puzzle)})
    return True
