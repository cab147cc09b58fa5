"""Two players and a watcher press whatever they like, at any size, with no network between."""

import asyncio
import random

import pytest

from khgame.ssh.screens import typeahead
from khgame.ssh.screens.lobby import Lobby
from khgame.ssh.screens.play import HostedPlay, HostedReplay
from khgame.ssh.state.limits import Limits
from khgame.ssh.state.server_state import ServerState
from khgame.ssh.transport.terminal import RemoteTerminal
from khgame.tui.play import hotseat

KEYS = [*"1112233456yyynn.\r\r\r\r\t\t uu>@:/?;hlovrbtgimfsAB#=", *["\x1b[27u"] * 8, "\x1b[A", "\x1b[B", "\x0f", "\x13"]


class Line:
    ended = None

    def send(self, text):
        self.terminal.receive(b"\x1b[2;2R" * text.count(typeahead.PROBE))

    def hang_up(self, words, status):
        self.ended = words


@pytest.mark.parametrize("presses", [150, pytest.param(900, marks=pytest.mark.slow)])
async def test_no_keys_crash_a_connection_or_show_it_another_seat(duel, monkeypatch, presses, seed=1):
    monkeypatch.setattr(typeahead, "_REST", 0)
    monkeypatch.setattr(hotseat, "DOUBLE_TAP", 0)
    state, dice, lines, tables = ServerState(duel.store, Limits()), random.Random(seed), {}, 0

    def connect(name):
        key, line = duel.key(name).fingerprint, Line()
        state.players.enrol(key, name)
        line.terminal = terminal = RemoteTerminal(state, key, line, {})
        state.players.arrive(terminal)
        terminal.begin(Lobby(terminal))
        terminal.receive(b"3\r" if name == "eve" else b"\r")
        return line

    try:
        for _ in range(presses):
            name = dice.choice(("north", "south", "eve"))
            if name not in lines or lines[name].ended == "Goodbye." or dice.random() < 0.01:
                lines[name] = connect(name)
            terminal = lines[name].terminal
            click = "\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m".format(dice.randint(1, 90), dice.randint(1, 30))
            terminal.receive((click if dice.random() < 0.1 else dice.choice(KEYS)).encode())
            if dice.random() < 0.02:
                terminal.resize(*dice.choice([(80, 24), (80, 24), (120, 40), (1, 1), (59, 13), (0, 0)]))
            await asyncio.sleep(0.002)
            for line in lines.values():
                assert line.ended in (None, "Goodbye.")
                for scene in line.terminal.scenes:
                    if isinstance(scene, HostedPlay):
                        tables, mine = tables + 1, scene.client.mine
                    if isinstance(scene, HostedPlay | HostedReplay):
                        assert scene.view.seat in (None, *mine) or (mine and scene.replay().result)
    finally:
        for line in lines.values():
            line.terminal.end("")
        await asyncio.sleep(0)
        state.close()
    assert tables > presses
