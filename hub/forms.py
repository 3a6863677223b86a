"""What every page that shows a form, and takes it back, has in common."""

from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods

form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. `request.POST or None` would take an empty submission for a first look."""
    return request.POST if request.method == "POST" else None
