"""What a browser asks for in order to put the site on a tab or a home screen."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

DUSK = "#0c1330"


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"hub/img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    description = {
        "name": "Fireside",
        "description": _("Daily puzzles by the fire"),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": DUSK,
        "theme_color": DUSK,
        "icons": icons,
        "shortcuts": [
            {"name": _("Races"), "url": reverse("races")},
            {"name": _("Leaderboards"), "url": reverse("leaderboards")},
        ],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@login_not_required
@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """For whatever does not read a page's own link to the icon."""
    return redirect(static("hub/img/icon-192.png"))
