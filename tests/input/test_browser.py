"""khgame as `textual serve` runs it: Textual's web protocol, on pipes."""

import json
import os
import select
import subprocess
import sys

import pyte

import khgame
from tests.input.test_tty import STRAY_VARIABLES
from tests.ssh.rig import at_first_card
from tests.tui.process import ptys
from tests.tui.terminal import PATIENCE


class Browser:
    def __init__(self, folder):
        environ = {name: str(value) for name, value in STRAY_VARIABLES.items()} | {"COLUMNS": "100", "ROWS": "30"}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "khgame", "resume", "--table=open"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            cwd=folder,
            env=os.environ | environ,
        )
        self.screen = pyte.Screen(120, 40)
        self.screen.write_process_input = lambda text: self.send(text.encode())
        self.stream = pyte.ByteStream(self.screen)

    def read(self, count):
        data = b""
        while len(data) < count:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0]
            data += (more := self.process.stdout.read(count - len(data)))
            assert more, self.screen.display
        return data

    def packet(self):
        kind, payload = self.read(1), self.read(int.from_bytes(self.read(4)))
        if kind == b"D":
            self.stream.feed(payload)
        return payload

    def send(self, payload, kind=b"D"):
        self.process.stdin.write(kind + len(payload).to_bytes(4) + payload)

    def sees(self, words, row=slice(None)):
        while words not in "".join(self.screen.display[row]):
            self.packet()


@ptys
def test_a_game_is_played_in_a_browser_with_the_same_reader(saves):
    game = at_first_card()
    khgame.save(game, saves / "game.json")
    browser = Browser(saves)
    try:
        assert browser.read(13) == b"__GANGLION__\n"
        browser.sees("help", row=29)
        browser.send(b"\x1b[1^\x1b]11;1\x07\xff2")
        browser.sees("for what?")
        browser.send(json.dumps({"type": "resize", "width": 120, "height": 40}).encode(), b"M")
        browser.sees("help", row=39)
        browser.send(b"\x1b[200~\x11")
        while browser.packet() != b'{"type": "exit"}':
            pass
        assert browser.process.wait(PATIENCE) == 0
        assert browser.process.stdout.read() == b""
    finally:
        browser.process.kill()
        browser.process.communicate()
    game.choose(game.decision.ids[1])
    assert khgame.load(saves / "game.json").decision == game.decision
