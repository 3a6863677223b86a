"""The admin site: its addresses, its tabs, and who may come in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import SimpleTemplateResponse
from django.urls import URLPattern, URLResolver, include, path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


class DeskSite(admin.AdminSite):
    """Serves none of Django's pages for accounts, which have theirs on the site."""

    def get_urls(self) -> list[URLResolver | URLPattern]:
        sections: list[Any] = list(self._registry.values())
        return [
            path("", self.admin_view(self.index), name="index"),
            path("login/", login_not_required(require_safe(self.sign_in)), name="login"),
            path("jsi18n/", self.admin_view(self.i18n_javascript), name="jsi18n"),
            *(path(section.address, include(section.urls)) for section in sections),
        ]

    def sections(self, request: HttpRequest) -> list[Any]:
        return [each for each in self._registry.values() if each.has_view_permission(request)]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """One group, in the order of registration: staff need not know which app holds what."""
        return [{"name": _("Desk"), "models": self.sections(request)}]

    def admin_view(
        self, view: Any, cacheable: bool = False, allows: Callable[..., Any] | None = None
    ) -> Any:
        """As Django's, but someone who is signed in is refused rather than asked to sign in."""

        @wraps(view)
        def staff_only(request: HttpRequest, **kwargs: Any) -> Any:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if not (self.has_permission(request) and (allows or self.sections)(request)):
                raise PermissionDenied
            response = view(request, **kwargs)
            if isinstance(response, SimpleTemplateResponse):
                response.context_data = self.each_context(request) | (response.context_data or {})
            return response

        return never_cache(staff_only)

    def sign_in(self, request: HttpRequest) -> HttpResponse:
        """There is one way in, the site's, so that its limits on guessing hold here too."""
        return redirect_to_login(reverse("admin:index"))
