"""Runs khgame, which kills itself just before a chosen write: python -m tests.ssh.crashing STEP ARGUMENT...

The steps are counted from the start or, with a + before the number, from the first connection.
"""

import os
import signal
import sqlite3
import sys
from itertools import count


def die_at(step, armed=lambda: True):
    steps, connect = count(1), sqlite3.connect

    def one_step():
        if armed() and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    def traced(*arguments, **named):
        connection = connect(*arguments, **named)
        connection.set_trace_callback(
            lambda statement: statement.startswith(("SELECT", "PRAGMA", "SAVEPOINT", "RELEASE")) or one_step()
        )
        return connection

    sqlite3.connect = traced
    sys.addaudithook(lambda event, _: event in ("os.rename", "os.remove") and one_step())


if __name__ == "__main__":
    from khgame.cli import main
    from khgame.ssh.state.players import Players

    step, arrived, arrive = sys.argv.pop(1), [], Players.arrive
    Players.arrive = lambda *arguments: (arrived.append(True), arrive(*arguments))
    die_at(int(step), lambda: arrived or step[0] != "+")
    sys.exit(main())
