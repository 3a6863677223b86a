"""Sending a file of boards, and putting them to use."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from hub import clock
from hub.accounts.guests import account_of
from hub.dailies.actions import EditRefused
from hub.dailies.calendar import DAY
from hub.desk import queries
from hub.desk.actions import imports
from hub.desk.forms import ImportForm, ScheduleForm, posted_ids
from hub.http import form_page, posted
from hub.review.models import Candidate, Fitness
from hub.review.queries import about, candidate_name, candidates_of, count_by_fitness, puzzle_name

FILES_A_PAGE = 20
BOARDS_A_PAGE = 100


@form_page
def send(request: HttpRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        sent = {name: form.cleaned_data[name] for name in ("game", "name", "content", "credit")}
        return redirect(imports.receive(account_of(request), **sent))
    files = queries.board_files().select_related("sender").order_by("-pk")
    context = {
        "form": form,
        "games": list(queries.portable_games().values()),
        "page": Paginator(files, FILES_A_PAGE).get_page(request.GET.get("page")),
    }
    return TemplateResponse(request, "review/imports.html", context)


@require_safe
def file_page(request: HttpRequest, pk: int) -> HttpResponse:
    file = get_object_or_404(queries.board_files(), pk=pk)
    counts = count_by_fitness(file)
    only = request.GET.get("only")
    shown = candidates_of(file, only)
    page = Paginator(shown, BOARDS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "file": file,
        "game": file.rules,
        "counts": counts,
        "total": sum(counts.values()),
        "is_all_used": counts.keys() == {Fitness.USED},
        "only": only,
        "page": page,
        "rows": [(each, each.puzzle and puzzle_name(each.puzzle)) for each in page],
        "can_tick": any(each.fitness == Fitness.FIT for each in page),
        "is_working": not file.is_read or Fitness.WAITING in counts,
    }
    return TemplateResponse(request, "review/file.html", context)


@require_POST
def offer_ticked(request: HttpRequest, pk: int) -> HttpResponse:
    file = get_object_or_404(queries.board_files(), pk=pk)
    chosen = file.candidates.filter(pk__in=posted_ids(request, "ticked")).order_by("pk")
    refusals = imports.offer_in_free_play(account_of(request), chosen)
    if not chosen:
        messages.error(request, _("Tick the boards to add."))
    for candidate, refusal in refusals.items():
        messages.error(request, about(candidate_name(candidate), refusal))
    if lines := [str(each.line) for each in chosen if each not in refusals]:
        done = ngettext(
            "Line %(lines)s of %(file)s is now in free play.",
            "Lines %(lines)s of %(file)s are now in free play.",
            len(lines),
        )
        messages.success(request, done % {"lines": ", ".join(lines), "file": file.name})
    return redirect(file)


@form_page
def schedule(request: HttpRequest, pk: int) -> HttpResponse:
    candidates = Candidate.objects.filter(file__in=queries.board_files()).select_related("file")
    candidate = get_object_or_404(candidates, pk=pk)
    track, name = candidate.daily_track, candidate_name(candidate)
    if candidate.fitness != Fitness.FIT or track is None:
        why = _("This board cannot be used, or already has been.")
        messages.error(request, about(name, why))
        return redirect(candidate.file)
    form = ScheduleForm(posted(request), initial={"day": clock.today() + DAY})
    if form.is_valid():
        try:
            puzzle = imports.schedule(account_of(request), candidate, **form.cleaned_data)
        except EditRefused as refusal:
            form.add_error(None, str(refusal))
        else:
            done = _("%(was)s is now %(puzzle)s.")
            messages.success(request, done % {"was": name, "puzzle": puzzle_name(puzzle)})
            return redirect(candidate.file)
    context = {
        "form": form,
        "candidate": candidate,
        "track": track,
        "is_unusual": queries.is_unusual(candidate, track),
    }
    return TemplateResponse(request, "review/schedule.html", context)


@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    file = get_object_or_404(queries.board_files(), pk=pk)
    imports.discard(account_of(request), file)
    done = _("The unused boards of %(file)s are discarded.")
    messages.success(request, done % {"file": file.name})
    stays = queries.board_files().filter(pk=pk).exists()  # As the way to its used boards.
    return redirect(file if stays else "admin:review_boardfile_changelist")
