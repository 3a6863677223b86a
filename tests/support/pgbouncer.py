"""deploy/pgbouncer.ini on loopback, made to forget a session after every transaction."""

import os
import shutil
import tempfile
from configparser import ConfigParser
from contextlib import contextmanager
from pathlib import Path

from tests.support.nginx import DEPLOY
from tests.support.processes import Process
from tests.support.services import NotInstalled, is_listening

PASSWORD = "marshmallow"
# A busy PgBouncer loses what a session holds only now and then. With these, it always does.
FORGETFUL = {"server_reset_query": "DISCARD ALL", "server_reset_query_always": "1"}


@contextmanager
def new_pgbouncer(port, postgres_port, log):
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        raise NotInstalled("needs PgBouncer: apt-get install pgbouncer")
    config = ConfigParser()
    config.read(DEPLOY / "pgbouncer.ini")
    config["databases"]["*"] = f"host=127.0.0.1 port={postgres_port}"
    config["pgbouncer"].update(FORGETFUL, listen_port=str(port), auth_file="users.txt")
    config["pgbouncer"].update(logfile="", pidfile="", unix_socket_dir="")
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        Path(folder, "users.txt").write_text(f'"fireside" "{PASSWORD}"\n')
        with Path(folder, "pgbouncer.ini").open("w") as file:
            config.write(file)
        command = [program, "pgbouncer.ini"]
        yield Process(command, log, lambda _: is_listening(port), user=user, cwd=folder)
