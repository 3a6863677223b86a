"""A program that a test can start, stop, kill, freeze and start again."""

import signal
import subprocess
from contextlib import suppress

import psutil

from tests.support.waiting import eventually


class Process:
    def __init__(self, command, log, is_ready, stop_with=signal.SIGTERM, **options):
        """`is_ready` is given what the program has printed since it was last launched."""
        self.command = command
        self.log = log
        self.is_ready = is_ready
        self.stop_with = stop_with
        self.options = options
        self.popen = None
        self._printed_before = 0

    @property
    def pid(self):
        return self.popen.pid

    @property
    def is_running(self):
        return bool(self.popen) and self.popen.poll() is None

    @property
    def output(self):
        """All that it has printed, in every one of its runs."""
        return self.log.read_text(errors="replace") if self.log.exists() else ""

    def family(self):
        """The program and all its descendants."""
        with suppress(psutil.NoSuchProcess):
            if self.is_running:
                parent = psutil.Process(self.pid)
                return [parent, *parent.children(recursive=True)]
        return []

    def launch(self):
        assert not self.is_running, f"{self.log.stem} is running already"
        self._printed_before = len(self.output)
        with self.log.open("a") as log:
            self.popen = subprocess.Popen(
                self.command, stdout=log, stderr=log, start_new_session=True, **self.options
            )
        return self

    def wait_until_ready(self):
        def is_ready():
            assert self.is_running, f"{self.log.stem} has ended:\n{self.output}"
            return self.is_ready(self.output[self._printed_before :])

        eventually(is_ready, seconds=180)
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def stop(self):
        """Ask it to stop, as an operator would, and return its exit status."""
        self.popen.send_signal(self.stop_with)
        return self.popen.wait(60)

    def restart(self):
        self.stop()
        return self.start()

    def kill(self):
        """`kill -9` it, and its descendants."""
        self.freeze()  # Or it could start another child in between.
        family = self._signal_all(signal.SIGKILL)
        if self.popen:
            self.popen.wait()
        eventually(lambda: all(map(has_ended, family)))

    def freeze(self):
        """Leave it holding its ports and connections, and answering nothing."""
        self._signal_all(signal.SIGSTOP)

    def thaw(self):
        self._signal_all(signal.SIGCONT)

    def _signal_all(self, how):
        family = self.family()
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.send_signal(how)
        return family


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
