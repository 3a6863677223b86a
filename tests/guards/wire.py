"""HTTP by hand, for requests that no client library would send."""

import socket
from contextlib import suppress
from http.client import HTTPResponse

CSRF_TOKEN = "a" * 32
FORM = "application/x-www-form-urlencoded"
PARTS = "multipart/form-data; boundary=x"


def part(disposition, content="a"):
    return f"--x\r\nContent-Disposition: form-data; {disposition}\r\n\r\n{content}\r\n"


def exchange(port, path, *, method="GET", query="", content_type=FORM, body=b"", **more):
    """Return the response, or None if the server hung up."""
    cookies = {"csrftoken": CSRF_TOKEN} | more.get("cookies", {})
    headers = {
        "Host": f"127.0.0.1:{port}",
        "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
        "X-CSRFToken": CSRF_TOKEN,
        "Content-Type": content_type,
        "Content-Length": len(body),
    } | more.get("headers", {})
    lines = [f"{method} {path}{'?' if query else ''}{query} HTTP/1.1"]
    lines += [f"{name}: {value}" for name, value in headers.items() if value is not None]
    # A line break would end the request early, and leave the server waiting for the next.
    head = "".join(line.replace("\r", "").replace("\n", "") + "\r\n" for line in [*lines, ""])
    with (
        socket.create_connection(("127.0.0.1", port), timeout=20) as line,
        suppress(ConnectionError),
    ):
        line.sendall(head.encode("latin-1") + body)
        response = HTTPResponse(line, method=method)
        response.begin()
        response.text = response.read().decode(errors="replace")
        return response
    return None
