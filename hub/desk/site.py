"""Fireside's admin site. Each part of the desk adds to it from its own `admin.py`:

    declare_role("Editor", _("Reviews puzzles."), {"review_puzzles": "Can review puzzles"})
    desk.add_pages("desk.review_puzzles", [path("review/", views.calendar, name="review")])
    desk.add_link(Link("admin:review", _("Review"), _("Check the coming week.")))

A page is a plain view whose template extends desk/base.html.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

View = Callable[..., HttpResponse]

OWNER_ONLY = "desk.own_the_site"
"""A permission that does not exist, so that superusers alone have it."""


@dataclass(frozen=True)
class Link:
    """A card on the front page and a tab on the others, for those who may open its page."""

    page: str
    title: StrOrPromise
    description: StrOrPromise
    position: int = 50
    news: Callable[[], StrOrPromise] | None = None
    """Says in a few words what needs attention, or nothing. Called only for the front page."""
    icon: str = "lantern"
    """A symbol of the site's parts/icons.html, or of the desk's."""

    @property
    def url(self) -> str:
        return reverse(self.page)


class DeskSite(AdminSite):
    def __init__(self) -> None:
        super().__init__()
        self._pages: list[URLPattern] = []
        self._permissions: dict[str, str] = {}
        self._links: list[Link] = []

    def add_pages(self, permission: str, pages: Iterable[URLPattern]) -> None:
        """Serve `pages` under /admin/, to staff who have the permission."""
        for page in pages:
            self._permissions[f"{self.name}:{page.name}"] = permission
            view = self.admin_view(_requiring(permission, page.callback))
            self._pages.append(URLPattern(page.pattern, view, page.default_args, page.name))

    def add_link(self, link: Link) -> None:
        self._links.append(link)

    def permission_for(self, page: str) -> str:
        return self._permissions[page]

    def links_for(self, request: HttpRequest) -> list[Link]:
        return [
            link
            for link in sorted(self._links, key=lambda link: link.position)
            if request.user.has_perm(self.permission_for(link.page))
        ]

    def get_urls(self) -> list[URLResolver | URLPattern]:
        # None of Django's own: some answer any staff, and accounts have their pages on the site.
        return [
            path("", self.admin_view(self.front_page), name="index"),
            path("login/", login_not_required(require_safe(self.sign_in)), name="login"),
            *self._pages,
        ]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """As Django's, but someone who is signed in is refused rather than asked to sign in."""

        @wraps(view)
        def staff_only(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if not self.has_permission(request):
                raise PermissionDenied
            return view(request, *args, **kwargs)

        return staff_only if cacheable else never_cache(staff_only)

    def front_page(self, request: HttpRequest) -> HttpResponse:
        if not (links := self.links_for(request)):
            raise PermissionDenied
        return render(request, "desk/index.html", {"links": links})

    def sign_in(self, request: HttpRequest) -> HttpResponse:
        """There is one way in, the site's, so that its limits on guessing hold here too."""
        return redirect_to_login(reverse("admin:index"))


def _requiring(permission: str, view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not request.user.has_perm(permission):
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return checked


desk = DeskSite()
