"""A browser without the pages: cookies, forms and sockets, from a loopback address of its own."""

import http.client
import itertools
import json
import socket
import ssl
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

from websockets.sync.client import connect

from tests.support.clocks import TODAY
from tests.support.sockets import Socket

_numbers = itertools.count(2)


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Caller:
    def __init__(self, url, certificate=None, host=None, address=None):
        """Always connects to 127.0.0.1. `host` is only the name that it asks for there."""
        parts = urlsplit(url)
        self.port = parts.port
        self.host = host or parts.netloc
        self.origin = f"{parts.scheme}://{self.host}"
        self.address = address or "127.0.{}.{}".format(*divmod(next(_numbers), 256))
        is_secure = parts.scheme == "https"
        self.tls = ssl.create_default_context(cafile=certificate) if is_secure else None
        if self.tls:
            # `websockets` reads on one thread as it writes on another, which hangs about one
            # handshake in 150 when TLS 1.3's session tickets arrive meanwhile.
            self.tls.maximum_version = ssl.TLSVersion.TLSv1_2
        self.cookies = {}
        self.sockets = []

    def get(self, path, headers=None):
        return self._request("GET", path, None, headers or {})

    def post(self, path, headers=None, **form):
        if "csrftoken" not in self.cookies:
            self.get("/accounts/login/")
        form_headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Origin": self.origin,
            "X-CSRFToken": self.cookies["csrftoken"],
        }
        return self._request("POST", path, urlencode(form), form_headers | (headers or {}))

    def start_daily(self, day=TODAY, headers=None):
        return self.post(f"/campfires/daily/easy/{day}/start/", headers)

    def play_daily(self, day=TODAY):
        """Open today's Easy and start its clock. Returns the socket and the board's rows."""
        table = self.open_socket(json.loads(self.start_daily(day).body)["socket"])
        table.until("snapshot")
        table.send("resume")
        return table, table.until("snapshot", lambda snapshot: snapshot["view"])["view"]["rows"]

    def open_socket(self, path, origin=None):
        raw = connect(
            f"ws://{self.host}{path}",
            sock=self._connect(),
            origin=origin or self.origin,
            additional_headers={"Cookie": self._cookie_header()},
            max_queue=None,
        )
        self.sockets.append(OpenedSocket(raw))
        return self.sockets[-1]

    def close(self):
        for each in self.sockets:
            each.close()

    def _connect(self):
        line = socket.create_connection(("127.0.0.1", self.port), 60, (self.address, 0))
        return self.tls.wrap_socket(line, server_hostname="127.0.0.1") if self.tls else line

    def _request(self, method, path, body, headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        with self._connect() as connection.sock:
            own = {"Host": self.host, "Cookie": self._cookie_header()}
            connection.request(method, path, body, own | headers)
            response = connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        for line in reply.headers.get_all("Set-Cookie", []):
            for name, cookie in SimpleCookie(line).items():
                if self.tls or not cookie["secure"]:
                    self.cookies[name] = cookie.coded_value
        return reply

    def _cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())


class OpenedSocket(Socket):
    def __init__(self, raw):
        self.frames = []
        self.raw = raw.__enter__()
