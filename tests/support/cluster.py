"""deploy/Procfile behind deploy/nginx.conf, with its own PostgreSQL and Redis, on loopback.

with Cluster(folder, web=2) as cluster:
    cluster["web.1"].kill()
    cluster["web.1"].start()
    cluster["postgres"].restart()
    cluster.add("beat")

The names are `postgres`, `redis`, `nginx`, `web.1`, `web.2`…, `worker.1`… and `beat.1`…, and each
is a `Process`. So is `pgbouncer`, in a cluster that asks for one.
"""

import os
import secrets
import signal
import subprocess
from contextlib import ExitStack, closing

import psycopg
from redis import Redis

from tests.support import services
from tests.support.clocks import NOON, set_time
from tests.support.nginx import DEPLOY, Nginx
from tests.support.pgbouncer import PASSWORD, new_pgbouncer
from tests.support.processes import Process
from tests.support.site import FIRESIDE, ROOT

INHERITED = ["HOME", "LANG", "LC_ALL", "TMPDIR"]


def read_procfile():
    lines = (DEPLOY / "Procfile").read_text().splitlines()
    return dict(line.split(": ", 1) for line in lines if line and not line.startswith("#"))


class Cluster:
    def __init__(
        self,
        folder,
        web=2,
        workers=1,
        at=NOON,
        https=False,
        games=None,
        pgbouncer=False,
        **environment,
    ):
        """`at` is the time to start the clock from, or None for production settings.

        With a shifted clock, `games` can leave out Emberfall, which is slow to stock.
        """
        self.folder = folder / "data"
        self.logs = folder / "logs"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.logs.mkdir()
        self.counts = {"web": web, "worker": workers, "beat": min(workers, 1)}
        self.nginx = Nginx(folder / "proxy", self.logs / "nginx.log")
        self.processes = {"nginx": self.nginx}
        self.web_ports = {}
        self.port = self.nginx.tls_port if https else self.nginx.port
        self.url = f"{'https' if https else 'http'}://127.0.0.1:{self.port}"
        self._postgres_port, self._redis_port = services.free_port(), services.free_port()
        self._pgbouncer_port = services.free_port() if pgbouncer else None
        self.postgres_url = f"postgres://fireside@127.0.0.1:{self._postgres_port}/postgres"
        """Never through PgBouncer."""
        pooled_url = f"postgres://fireside:{PASSWORD}@127.0.0.1:{self._pgbouncer_port}/postgres"
        self._cleanup = ExitStack()
        self.env = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "PATH": f"{FIRESIDE.parent}{os.pathsep}{os.environ['PATH']}",
            "DATABASE_URL": pooled_url if pgbouncer else self.postgres_url,
            "REDIS_URL": f"redis://127.0.0.1:{self._redis_port}/0",
            "FIRESIDE_DATA_DIR": str(self.folder),
            "FIRESIDE_PUBLIC_URL": self.url,
            "FIRESIDE_SECRET_KEY": secrets.token_urlsafe(50),
            "FIRESIDE_TRUSTED_PROXIES": "127.0.0.1",
        }
        if at:
            self.env["DJANGO_SETTINGS_MODULE"] = "tests.shifted_settings"
            self.env |= {"PYTHONPATH": str(ROOT), "ONLY_GAMES": games or ""}
            self.set_time(at)
        self.env |= environment

    def __getitem__(self, name):
        return self.processes[name]

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    def start(self):
        self.start_services()
        self.release()
        added = [self._define(kind) for kind, count in self.counts.items() for _ in range(count)]
        self.nginx.pass_to(self.web_ports.values())
        self._start_together([*added, "nginx"])
        return self

    def start_services(self):
        server, as_owner = self._cleanup.enter_context(services.new_postgres(self._postgres_port))
        self.processes["postgres"] = Process(
            server,
            self.logs / "postgres.log",
            lambda _: services.accepts_connections(self.postgres_url),
            stop_with=signal.SIGINT,  # Its "fast" shutdown, which Debian's service uses.
            **as_owner,
        )
        self.processes["redis"] = Process(
            services.redis_command(self._redis_port),
            self.logs / "redis.log",
            lambda _: services.is_listening(self._redis_port),
            cwd=self.logs,
        )
        self._start_together(["postgres", "redis"])
        if port := self._pgbouncer_port:
            pooler = new_pgbouncer(port, self._postgres_port, self.logs / "pgbouncer.log")
            self.processes["pgbouncer"] = self._cleanup.enter_context(pooler)
            self["pgbouncer"].start()

    def release(self):
        done = self._run(["sh", "-c", read_procfile()["release"]])
        assert done.returncode == 0, done.stderr

    def add(self, kind):
        """Start one more `web`, `worker` or `beat`, and return its name."""
        name = self._define(kind)
        self[name].start()
        if kind == "web":
            self.nginx.pass_to(self.web_ports.values())
        return name

    def close(self):
        for name, process in reversed(self.processes.items()):
            if name == "postgres" and process.is_running:
                process.thaw()
                process.stop()  # Killing it would leave its shared memory behind.
            process.kill()
        self._cleanup.close()

    def named(self, kind):
        return [name for name in self.processes if name.partition(".")[0] == kind]

    @property
    def output(self):
        """What Fireside's own processes have printed."""
        return "".join(self[name].output for kind in self.counts for name in self.named(kind))

    def run(self, *arguments, **environment):
        return self._run([FIRESIDE, *arguments], **environment)

    def set_time(self, moment):
        set_time(self.folder, moment)

    def sql(self, statement, parameters=None):
        with psycopg.connect(self.postgres_url, autocommit=True) as connection:
            cursor = connection.execute(statement, parameters)
            return cursor.fetchall() if cursor.description else None

    def redis(self, *command):
        """Such as `cluster.redis("FLUSHALL")`."""
        with closing(Redis.from_url(self.env["REDIS_URL"])) as client:
            return client.execute_command(*command)

    def _define(self, kind):
        name = f"{kind}.{len(self.named(kind)) + 1}"
        env = self.env
        if kind == "web":
            self.web_ports[name] = services.free_port()
            env = env | {"PORT": str(self.web_ports[name])}
        command = ["sh", "-c", f"exec {read_procfile()[kind]}"]
        log = self.logs / f"{name}.log"
        self.processes[name] = Process(command, log, lambda said: " is ready" in said, env=env)
        return name

    def _start_together(self, names):
        for process in [self[name].launch() for name in names]:
            process.wait_until_ready()

    def _run(self, command, **environment):
        env = self.env | environment
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
