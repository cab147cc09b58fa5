"""khgame itself, on a pseudo-terminal."""

import os
import select
import subprocess
import sys

import pytest

from tests.tui.terminal import PATIENCE

ptys = pytest.mark.skipif(sys.platform != "linux", reason="uses a Linux pseudo-terminal")


class Process:
    def __init__(self, *arguments, script="", command=None, cwd=None, stderr=None, controlling=False, **environ):
        """`script` runs before khgame does. A variable that is given as None is unset."""
        import fcntl
        import pty
        import termios

        self.master, slave = pty.openpty()
        termios.tcsetwinsize(slave, (40, 120))
        start = f"import sys, khgame.cli\n{script}\nsys.exit(khgame.cli.main())"
        usual = {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.process = subprocess.Popen(
            [*(command or (sys.executable, "-c", start)), *arguments],
            stdin=slave,
            stdout=slave,
            stderr=stderr or slave,
            cwd=cwd,
            env={name: str(value) for name, value in (os.environ | usual | environ).items() if value is not None},
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )
        os.close(slave)
        self.output = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def send(self, keys, until=None):
        """Forget the output so far, press keys, and wait for words."""
        self.output = b""
        os.write(self.master, keys)
        if until:
            self.read_until(until)

    def read(self, seconds):
        """Take in whatever comes first within this time."""
        if select.select([self.master], [], [], seconds)[0]:
            self.output += os.read(self.master, 1 << 16)

    def read_until(self, words=None):
        """With no words, until the process has gone."""
        while words is None or words.encode() not in self.output:
            assert select.select([self.master], [], [], PATIENCE)[0], self.output[-2000:]
            try:
                self.read(0)
            except OSError:
                assert words is None, self.output[-2000:]
                return
