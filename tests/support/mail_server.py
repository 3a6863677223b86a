"""An SMTP server on loopback, which can be made to answer badly or not at all."""

import email
import email.policy
import socketserver
import ssl
import subprocess
import threading
from base64 import b64decode
from contextlib import suppress


def make_certificate(folder):
    """Returns the file that holds both it and its key."""
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "-"]
    names = ["-subj", "/CN=Fireside test", "-addext", "subjectAltName=IP:127.0.0.1"]
    made = subprocess.run(
        ["openssl", "req", "-x509", *key, *names], check=True, capture_output=True
    )
    (path := folder / "mail.pem").write_bytes(made.stdout)
    return path


class MailServer(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, tls=None, certificate=None):
        """`tls` is "implicit", "starttls" or None."""
        super().__init__(("127.0.0.1", 0), Conversation)
        self.port = self.server_address[1]
        self.tls = tls
        self.letters, self.sign_ins = [], []
        self.connections = 0
        self.replies = {}
        """In place of the usual, by verb. "." follows the text, and None hangs up."""
        self.is_talking = threading.Event()
        self.is_talking.set()
        if tls:
            self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self.context.load_cert_chain(certificate)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.is_talking.set()
        self.shutdown()
        self.server_close()


class Conversation(socketserver.BaseRequestHandler):
    def handle(self):
        self.server.connections += 1
        self.server.is_talking.wait()
        with suppress(OSError):
            self.lines = self.request.makefile("rb")
            if self.server.tls == "implicit":
                self.secure()
            self.answer("greeting", "220 ready")
            while line := self.lines.readline().decode(errors="replace").split():
                self.obey(line[0].upper(), line[-1])
        self.request.close()

    def obey(self, verb, last_word):
        if verb == "EHLO":
            starttls = "250-STARTTLS\r\n" if self.server.tls == "starttls" else ""
            self.answer(verb, f"250-hello\r\n{starttls}250 AUTH PLAIN")
        elif verb == "STARTTLS":
            self.answer(verb, "220 go on")
            self.secure()
        elif verb == "AUTH":
            name, password = b64decode(last_word).decode().split("\0")[1:]
            self.server.sign_ins.append((name, password, isinstance(self.request, ssl.SSLSocket)))
            self.answer(verb, "235 welcome")
        elif verb == "DATA":
            self.answer(verb, "354 go on")
            text = b"".join(iter(self.read_line, b".\r\n")).replace(b"\r\n", b"\n")
            if "." not in self.server.replies:
                letter = email.message_from_bytes(text, policy=email.policy.default)
                self.server.letters.append(letter)
            self.answer(".", "250 taken")
        else:
            self.answer(verb, "221 bye" if verb == "QUIT" else "250 fine")

    def read_line(self):
        if not (line := self.lines.readline()):
            raise ConnectionResetError
        return line

    def answer(self, verb, usual):
        if (reply := self.server.replies.get(verb, usual)) is None:
            self.lines.close()
            raise ConnectionAbortedError
        self.request.sendall(f"{reply}\r\n".encode())

    def secure(self):
        self.lines.close()
        self.request = self.server.context.wrap_socket(self.request, server_side=True)
        self.lines = self.request.makefile("rb")
