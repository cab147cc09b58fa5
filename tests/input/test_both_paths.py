"""A real game behind the local screen and behind the server's, fed keys among noise over a slow line."""

import asyncio
import json
import random
from contextlib import asynccontextmanager

import pytest

from khgame import catalog
from khgame.cli import main
from khgame.ssh.screens.lobby import Lobby
from khgame.ssh.state.limits import Limits
from khgame.ssh.state.server_state import ServerState
from khgame.ssh.transport import terminal as remote
from khgame.tui import launch, tty
from khgame.tui.input import keyboard
from khgame.tui.input.modes import LEAVE
from khgame.tui.kit.geometry import Size
from tests.input.samples import ALT_KEYS, BROKEN, DELAYS, NOISE, QUITS, SlowLine
from tests.ssh.rig import at_first_card

CLICK = b"\x1b[<0;60;%dM\x1b[<0;60;%dm"
KEYS = [b"1", b"2", b"\r", b"\r", b" ", b"\x1b[49;;49u", b"\x1b[13u", b"\x1bOr", b"\x1b[B", b"\t", b"\x1b[27u", b"\x1b"]
KEYS += [CLICK % (row, row) for row in (5, 6, 7)]


class Player:
    """One end of a `SlowLine`, with a screen at the other."""

    def __init__(self, answers, monkeypatch):
        self.line = SlowLine(answers)
        monkeypatch.setattr(keyboard, "monotonic", lambda: self.line.now)

    async def send(self, data, cut=lambda: (1 << 20, 0)):
        """`cut` gives the size of the next piece, and the delay after it."""
        self.line.queue += data
        while self.line.queue and not self.gone:
            size, delay = cut()
            self.feed(self.line.take(size))
            for seconds in [delay] if self.line.queue else [5, 5]:
                await self.settle()
                self.line.wait(seconds, self.keyboard.reader, self.keyboard.expire)
            await self.settle()

    async def settle(self):
        # The line's clock decides when a pause is over, and not the event loop's.
        self.keyboard.stop()

    @property
    def text(self):
        return "\n".join(self.canvas.render_line(y).text for y in range(24))

    @property
    def history(self):
        """True of the game once the screen has closed."""
        return json.loads(self.path.read_text())["history"]


class LocalPlayer(Player):
    @asynccontextmanager
    async def at(self, game, server, monkeypatch):
        self.path, launched = server.folder / f"{random.random()}.json", []
        catalog.save(game, self.path)
        monkeypatch.setattr(launch, "launch", lambda *given: launched.extend(given))
        monkeypatch.setattr(tty.TtyDisplay, "_write", lambda _, text: self.line.heard(text))
        main(["resume", str(self.path), "--table", "open"])
        self.display = display = tty.TtyDisplay(*launched)
        self.keyboard, self.feed, self.canvas = display._keyboard, display._keyboard.feed, display.canvas
        display.terminal.clock = lambda: self.line.now
        self.keyboard.reader.ask()
        display.canvas.reset(Size(80, 24))
        display.terminal.begin(launched[0], Size(80, 24))
        try:
            await self.send(b"\x1b[I")
            yield self
        finally:
            display.terminal.close_scenes()

    @property
    def gone(self):
        return self.display._stopped.is_set()


class RemotePlayer(Player):
    gone = False

    @asynccontextmanager
    async def at(self, game, server, monkeypatch):
        for old in server.store.numbers():
            server.store.remove(old)
        self.path = server.store.save_path(server.lay(game, **dict.fromkeys(game.seats, "ann")))
        monkeypatch.setattr(remote, "monotonic", lambda: self.line.now)
        state, key = ServerState(server.store, Limits()), server.key("ann").fingerprint
        state.players.enrol(key, "ann")
        self.terminal = terminal = remote.RemoteTerminal(state, key, _Connection(self), {})
        self.keyboard, self.feed = terminal._keyboard, terminal.receive
        state.players.arrive(terminal)
        terminal.begin(Lobby(terminal))
        try:
            await self.send(b"\x1b[I")
            await self.send(b"\r")
            await self.send(b" ")
            yield self
        finally:
            terminal.end("")
            await asyncio.sleep(0)
            state.close()

    @property
    def canvas(self):
        return self.terminal._canvas

    async def settle(self):
        await super().settle()
        async with asyncio.timeout(60):
            while not self.gone and (self.terminal._unread or self.terminal._outdated or not self.terminal.scenes):
                await asyncio.sleep(0.001)


class _Connection:
    def __init__(self, player):
        self.player, self.send = player, player.line.heard

    def hang_up(self, words, status):
        assert words in ("", "Goodbye.")
        self.player.gone = True


@pytest.fixture(params=[LocalPlayer, RemotePlayer], ids=["local", "ssh"])
def player(request, server, monkeypatch):
    """Seats a player at the first card of a game, where a digit makes a move."""
    return lambda answers=True: request.param(answers, monkeypatch).at(at_first_card(), server, monkeypatch)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 20))])
async def test_noise_cuts_and_delays_make_no_decision_but_those_of_the_whole_keys(player, seed):
    dice, answers = random.Random(seed), seed % 2 == 0
    keys = [b"1", *dice.choices(KEYS, k=20), b"\t", b"\r"]
    # With no answers to go by, a long pause ends a sequence, and a short one parts Alt from its key.
    delays = DELAYS if answers else (0, 0.02, 0.07)
    # Nor does a terminal that never answers send a report of its cursor.
    noise = NOISE + ALT_KEYS if answers else [data for data in NOISE if not data.endswith(b"R")]

    def cut():
        return dice.choice((1, 1, 2, 3, 8)), dice.choice(delays)

    async with player(answers) as whole:
        for key in keys:
            await whole.send(key)
    meant = whole.history
    async with player(answers) as noisy:
        for key in keys:
            await noisy.send(dice.choice(BROKEN), cut)
            before, after = (b"".join(dice.choices(noise, k=dice.randint(0, 2))) for _ in range(2))
            await noisy.send(b"\x1b[I" + before + key + after * (key != b"\x1b"), cut)
        head = dice.choice(NOISE + BROKEN)
        await noisy.send(head[: dice.randint(2, max(len(head), 2))] + dice.choice(QUITS), cut)
        assert noisy.gone
    assert noisy.history == meant
    assert len(meant) > 1


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("answers", [True, False])
async def test_no_noise_makes_a_move_wherever_it_is_cut(player, answers):
    async with player(answers) as screen:
        before = screen.history
        for data in NOISE + ALT_KEYS * answers:
            for at in range(1, len(data)):
                # With no answer to go by, an ESC that has been alone for long is Esc.
                cuts = iter([(at, 60 if answers or at > 1 else 0.5)])
                await screen.send(data, lambda cuts=cuts: next(cuts, (100, 0)))
        assert "which card?" in screen.text
        await screen.send(b"1")
    assert len(screen.history) == len(before) + 1


async def test_caps_lock_does_not_change_a_command(player):
    async with player() as screen:
        before = screen.history
        # The first is from a terminal that does not report the lock.
        await screen.send(b"H")
        await screen.send(b"\x1b[108;65;76u")
        assert "─ Log" in screen.text
    assert screen.history == before


async def test_a_cyrillic_layout_gives_commands_and_types_its_own_letters(player):
    async with player() as screen:
        await screen.send(b"\x1b[1078:1046:59;2;1046u")
        await screen.send(b"\x1b[1088::104;;1088u\x1b[0;;22478u")
        assert "р城" in screen.text
        await screen.send(b"\x1b[1081::113;5u")
        assert screen.gone


@pytest.mark.quick_cases(3)
@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("р".encode(), "Use a Latin layout"),
        (b"\x1b[1081;5u", "Use a Latin layout"),
        (b"\xe9", "not sent as UTF-8"),
        (b"\x1b[200~1\r\x1b[201~", "nowhere to paste"),
    ],
)
async def test_the_screen_says_why_nothing_happened(player, data, words):
    async with player() as screen:
        await screen.send(data)
        assert words in screen.text


async def test_a_long_paste_reaches_a_text_field_whole_and_a_huge_one_ends_nothing(player):
    async with player() as screen:
        # The name of a save may be long. A server has no saves to name, so there it is a search.
        local = isinstance(screen, LocalPlayer)
        await screen.send(b"\x13" if local else b"/")
        await screen.send(b"\x1b[200~" + b"x" * (900 if local else 50) + b" Acre\rTyre\x1b[201~")
        assert "Acre Tyre" in screen.text
        await screen.send(b"\x1b[200~" + b"1" * 300_000 + b"\x1b[201~")
        assert "too long" in screen.text and not screen.gone
        await screen.send(b"\x11")
        assert screen.gone


async def test_keys_after_ctrl_q_do_nothing(player):
    async with player() as screen:
        before = screen.history
        await screen.send(b"\x111")
    assert screen.history == before


async def test_a_button_let_go_elsewhere_or_the_middle_one_is_no_click(player):
    async with player() as screen:
        before = screen.history
        row = next(y for y, line in enumerate(screen.text.split("\n"), 1) if " 2 " in line[44:51])
        for down, up in (((0, 1, 1), (0, 60, row)), ((1, 60, row), (1, 60, row))):
            await screen.send(b"\x1b[<%d;%d;%dM" % down + b"\x1b[<%d;%d;%dm" % up)
    assert screen.history == before
    async with player() as screen:
        await screen.send(CLICK % (row, row))
    assert screen.history != before


@pytest.mark.parametrize("player", [RemotePlayer], indirect=True)
async def test_over_ssh_ctrl_l_paints_all_again_and_ctrl_z_is_explained(player):
    async with player() as screen:
        screen.line.received = ""
        await screen.send(b"\x0c")
        assert all(f"\x1b[{row};1H" in screen.line.received for row in range(1, 25))
        await screen.send(b"\x1a")
        assert "cannot be suspended" in screen.text
        await screen.send(b"\x11")
    assert screen.line.received.endswith(LEAVE)
