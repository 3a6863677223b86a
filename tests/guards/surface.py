"""Finds all that a client can send, so that what is added later is tested too."""

import copy
import itertools
from contextlib import contextmanager
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple
from unittest import mock
from urllib.parse import parse_qsl, urljoin, urlsplit

import msgspec
from django.core.cache import cache
from django.db import connection, transaction
from django.http import QueryDict
from django.urls import Resolver404, URLResolver, get_resolver, resolve

from hub.config import routing
from tests.support.clocks import TODAY
from tests.support.factories import PASSWORD

# For a field of this name or type, so that junk in its neighbours gets as far as it can.
PLAUSIBLE = {
    "date": TODAY.isoformat(),
    "email": "bo@example.org",
    "login": "stranger",
    "number": "1",
    "password": PASSWORD,
}
FREE_TEXT = "Plausible"


class Route(NamedTuple):
    name: str
    parameters: tuple[str, ...]

    @property
    def is_on_the_desk(self):
        return self.name.startswith("admin:")


def routes(resolver=None, prefix="", inherited=()):
    found = set()
    for entry in (resolver or get_resolver()).url_patterns:
        parameters = (*inherited, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            inner = f"{prefix}{entry.namespace}:" if entry.namespace else prefix
            found.update(routes(entry, inner, parameters))
        else:
            assert entry.name, f"Name the route {entry.pattern}."
            found.add(Route(prefix + entry.name, parameters))
    return sorted(found)


def message_types():
    """For each socket's address, msgspec's account of its requests, by their `type`."""
    found = {}
    for address, application in routing.addresses.items():
        union = msgspec.inspect.type_info(application.consumer_class.decoder.type)
        found[address] = {kind.tag: kind for kind in getattr(union, "types", [union])}
    return found


@contextmanager
def undone():
    """Note what is written, and then undo it, so that every request meets the same site."""
    writes = []

    def note(execute, sql, *more):
        if not sql.startswith(("SELECT", "SAVEPOINT", "RELEASE")):
            writes.append(sql)
        return execute(sql, *more)

    with transaction.atomic():
        with connection.execute_wrapper(note):
            yield writes
        transaction.set_rollback(True)


@dataclass
class Target:
    """A request that a page invites or a view reads, filled in as far as is known."""

    method: str
    path: str
    query: dict = field(default_factory=dict)
    form: dict = field(default_factory=dict)
    files: set = field(default_factory=set)
    response: object = field(default=None, repr=False)
    button: int | None = None
    """Which of its page's buttons sends it, counting all that are in forms."""

    @property
    def route(self):
        return resolve(self.path).view_name

    @property
    def kind(self):
        return self.method, self.route, *sorted(self.query), "", *sorted(self.form)


class Page(HTMLParser):
    """The links and forms of a page. A form with named buttons is one target for each."""

    def __init__(self, path, html):
        super().__init__()
        self.path, self.targets = path, []
        self._form = self._choice = None
        self._numbers = itertools.count()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "a":
            self._add(self._target("GET", attributes.get("href")))
        elif tag == "form":
            method = attributes.get("method", "get").upper()
            self._form, self._buttons = self._target(method, attributes.get("action")), []
            self._fields = {}
        elif self._form:
            self._read_control(tag, attributes)

    def _read_control(self, tag, attributes):
        name, value, kind = (attributes.get(key) for key in ("name", "value", "type"))
        if tag == "option" and self._choice and value:
            self._fields[self._choice] = value
        elif tag == "button" or kind == "submit":
            number = next(self._numbers)
            if kind != "button" and "disabled" not in attributes:
                pressed = {name: value or ""} if name else {}
                self._buttons.append((attributes.get("formaction"), pressed, number))
        elif kind == "file":
            self._form.files.add(name)
        elif tag in ("input", "select", "textarea") and name not in (None, "csrfmiddlewaretoken"):
            self._choice = name if tag == "select" else None
            self._fields[name] = value or PLAUSIBLE.get(name) or PLAUSIBLE.get(kind, FREE_TEXT)

    def handle_endtag(self, tag):
        if tag == "form" and (form := self._form):
            for action, pressed, number in self._buttons or [(None, {}, None)]:
                target = self._target(form.method, action or form.path)
                target.query, target.files = form.query | target.query, form.files
                target.button = number
                (target.form if form.method == "POST" else target.query).update(
                    self._fields | pressed
                )
                self._add(target)
            self._form = None

    def _target(self, method, address):
        parts = urlsplit(urljoin(self.path, address or ""))
        query = dict(parse_qsl(parts.query, keep_blank_values=True))
        return Target(method, "/elsewhere" if parts.netloc else parts.path, query)

    def _add(self, target):
        try:
            resolve(target.path)
        except Resolver404:
            return
        if target.method in ("GET", "POST"):
            self.targets.append(target)


def explore(browser, addresses, within="/", known=(), methods=("GET", "POST")):
    """Follow links and forms from `addresses`, and return one target of each new kind."""
    waiting = [Target(method, path) for path in addresses for method in methods]
    seen, found = {target.kind for target in known}, {}
    while waiting:
        target = waiting.pop(0)
        if (
            target.kind in seen
            or target.method not in methods
            or not target.path.startswith(within)
        ):
            continue
        seen.add(target.kind)
        with undone(), _noting_reads() as reads:
            response = target.response = send(browser, target)
        if response.status_code == 405:
            continue
        request = response.wsgi_request
        for known, given in [(target.query, request.GET), (target.form, request.POST)]:
            known.update({name: "" for of, name in reads if of is given and name not in known})
        target.form.pop("csrfmiddlewaretoken", None)
        found.setdefault(target.kind, target)
        if "html" in response.get("Content-Type", "") and not response.streaming:
            waiting += Page(target.path, response.text).targets
    return list(found.values())


def send(browser, target):
    cookies = copy.deepcopy(browser.cookies)  # Signing in or out must not last.
    cache.clear()  # Nor may allauth's limits, which would hide what is behind them.
    try:
        if target.method == "GET":
            return browser.get(target.path, query_params=target.query)
        return browser.post(target.path, target.form, query_params=target.query)
    finally:
        browser.cookies = cookies


@contextmanager
def _noting_reads():
    """Some parameters are in no page, since a script adds them. The view still asks for them."""
    reads = []

    def noting(method):
        def read(self, name, *more, **options):
            reads.append((self, name))
            return method(self, name, *more, **options)

        return read

    spies = {x: noting(getattr(QueryDict, x)) for x in ("__getitem__", "__contains__", "getlist")}
    with mock.patch.multiple(QueryDict, **spies):
        yield reads
