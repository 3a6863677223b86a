"""Tables as CSV that Excel and LibreOffice read rightly, whatever the names in them."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import chain, islice

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from hub.accounts.rate_limits import RateLimited, spreadsheets

Row = Sequence[str | int | None]

ROWS_AT_ONCE = 1000
BYTE_ORDER_MARK = "\N{ZERO WIDTH NO-BREAK SPACE}"  # Without it, Excel takes UTF-8 for a code page.
MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# A formula, a number, a date or a truth value, or the start of one.
NOT_READ_AS_TEXT = re.compile(rf"[\W\d]|(?:true|false)$|(?:{MONTHS})[a-z]*[\W\d]*\d", re.IGNORECASE)
# Where lists are parted by semicolons, Excel begins a cell after one even inside quotes.
FORMULA_WITHIN = re.compile(r"""(?<=;)(?=[\s"]*[=+\-@])""")


def wants_csv(request: HttpRequest) -> bool:
    return request.GET.get("format") == "csv"


def spreadsheet(
    request: HttpRequest, title: str, header: Row, rows: Iterable[Row]
) -> HttpResponseBase:
    """`rows` is read as it is sent, so it may be of any length."""
    try:
        spreadsheets(request).spend()
    except RateLimited as error:
        return HttpResponse(f"{error}\n", "text/plain; charset=utf-8", status=429)
    name = f"{slugify(title, allow_unicode=True) or 'fireside'}.csv"
    return StreamingHttpResponse(
        chain([BYTE_ORDER_MARK], _in_parts(chain([header], rows))),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def as_text(text: str) -> str:
    """An apostrophe is what both programs' own users type before text that looks like more."""
    return FORMULA_WITHIN.sub("'", f"'{text}" if NOT_READ_AS_TEXT.match(text) else text)


def _in_parts(rows: Iterator[Row]) -> Iterator[str]:
    while some := list(islice(rows, ROWS_AT_ONCE)):
        part = StringIO()
        csv.writer(part).writerows(
            [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in some
        )
        yield part.getvalue()
