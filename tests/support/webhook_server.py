"""A service on loopback that takes webhooks, and answers as it is told to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


class WebhookServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.received, self.answers, self.stopping = [], [], threading.Event()
        self.address = f"http://127.0.0.1:{self.server_port}/hooks/s3cr3t"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        request = SimpleNamespace(path=self.path, headers=dict(self.headers), body=body)
        request.json = json.loads(body)
        self.server.received.append(request)
        status, headers = self.server.answers.pop(0) if self.server.answers else (200, {})
        if status == "slowly":
            self._dribble()
        else:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()

    def _dribble(self):
        try:
            while not self.server.stopping.wait(0.02):
                self.wfile.write(b"H")
        except OSError:
            return

    def log_message(self, *_):
        pass
