"""deploy/nginx.conf as it stands, with the three files that an operator edits written anew."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import psutil

from tests.support.processes import Process
from tests.support.services import NotInstalled, free_port, is_listening
from tests.support.waiting import eventually

DEPLOY = Path(__file__).parents[2] / "deploy"
TEMPORARY_FILES = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]


class Nginx(Process):
    def __init__(self, folder, log):
        program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
        if not program:
            raise NotInstalled("needs nginx: apt-get install nginx")
        self.folder = folder
        self.port, self.tls_port = free_port(), free_port()
        self.certificate = folder / "tls" / "fullchain.pem"
        (folder / "nginx").mkdir(parents=True)
        shutil.copy(DEPLOY / "nginx.conf", folder)
        shutil.copy(DEPLOY / "nginx" / "rooms.conf", folder / "nginx")
        self._make_certificate()
        self._write_addresses()
        self._write_paths()
        # As root, nginx would hand over to a user who cannot enter the folder.
        user = "user root;" if os.geteuid() == 0 else ""
        options = ["-e", "stderr", "-g", f"daemon off; pid {folder}/pid; {user}"]
        command = [program, "-p", folder, "-c", folder / "nginx.conf", *options]
        super().__init__(command, log, lambda _: is_listening(self.port))

    def pass_to(self, ports):
        """Name the web processes. A running nginx is reloaded, and keeps its open sockets."""
        line = re.search(r"^server .*\n", self._shipped("processes.conf"), re.MULTILINE)[0]
        self._write("processes.conf", "".join(line.replace("5000", str(port)) for port in ports))
        if self.is_running:
            workers = set(self.family()[1:])
            self.popen.send_signal(signal.SIGHUP)
            eventually(lambda: set(self.family()[1:]) - workers)
            eventually(lambda: not any(map(is_accepting, workers & set(self.family()))))

    def _make_certificate(self):
        self.certificate.parent.mkdir()
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
        names = ["-subj", "/CN=Fireside test", "-addext", "subjectAltName=IP:127.0.0.1"]
        files = ["-out", self.certificate, "-keyout", self.certificate.with_name("privkey.pem")]
        command = ["openssl", "req", "-x509", "-days", "1", *key, *names, *files]
        subprocess.run(command, check=True, capture_output=True)

    def _write_addresses(self):
        text = self._shipped("listen.conf").replace("/etc/fireside", str(self.folder))
        ports = {"80": self.port, "443": self.tls_port}
        text = re.sub(r"(?m)^listen (\d+)", lambda at: f"listen 127.0.0.1:{ports[at[1]]}", text)
        self._write("listen.conf", text)

    def _write_paths(self):
        text = self._shipped("paths.conf").replace("/var/cache", str(self.folder))
        text = text.replace("/var/log/nginx", str(self.folder))
        text += "".join(f"{kind}_temp_path {self.folder / kind};\n" for kind in TEMPORARY_FILES)
        self._write("paths.conf", text)

    def _shipped(self, name):
        return (DEPLOY / "nginx" / name).read_text()

    def _write(self, name, text):
        (self.folder / "nginx" / name).write_text(text)


def is_accepting(worker):
    try:
        return " ".join(worker.cmdline()).strip() == "nginx: worker process"
    except psutil.NoSuchProcess:
        return False
