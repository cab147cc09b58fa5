"""Kills khgame at random moments of play, and sees how far behind each save is.

    python -m tests.saves.killing --kills 200

The real app runs on a pseudo-terminal. A witness in it notes each decision, and each frame as its
painting begins. A save is behind by the decisions that had reached a frame and are not in it.
"""

import argparse
import os
import tempfile
import time
from collections import Counter
from itertools import cycle
from pathlib import Path
from random import Random

import khgame
from khgame import catalog
from khgame.engine.record.replay import Replay
from tests.tui.process import Process
from tests.tui.terminal import PATIENCE

WITNESS = """
import os
from khgame.engine.game import Game
from khgame.tui.kit.canvas import Canvas
from khgame.match.match import Match
notes, played = os.open(os.environ["NOTES"], os.O_WRONLY | os.O_APPEND), []
choose, show, begin = Game.choose, Canvas.show, Match.__init__
def noted(game, option, seat=None):
    choose(game, option, seat)
    if game in played:
        os.write(notes, option.encode() + b"\\n")
Game.choose = noted
Canvas.show = lambda *given: (os.write(notes, b"\\n"), show(*given))
Match.__init__ = lambda match, game, *rest, **named: (played.append(game), begin(match, game, *rest, **named))[1]
"""
#: They answer, accept a run of suggestions and move the mark. None of them undoes.
KEYS = (b"1", b"1", b"2", b"3", b"\r", b"\r", b".", b"y", b"n", b" ", b"\t")
SEATINGS = (("random", "random"), ("human", "random"), ("human", "human"))


def _choices(game):
    return [choice for choice in Replay(game).choices() if choice is not None]


def kill_once(folder, dice, script=""):
    """Resume the game in `folder` and kill it. Returns how many decisions were lost, and the game as it opens."""
    path, notes = folder / "game.json", folder / "notes"
    game = khgame.load(path)
    notes.write_text("")
    environ = {"NOTES": notes, "KHGAME_SAVES": folder, "KHGAME_CONFIG": folder / "none.toml"}
    with Process("resume", "--pace", "instant", "--table", "open", script=WITNESS + script, **environ) as run:
        run.read_until("commands")
        begun, moment = time.monotonic(), None
        while moment is None or time.monotonic() < moment:
            if "human" in game.players.values():
                os.write(run.master, dice.choice(KEYS))
            run.read(0.01)
            time.sleep(dice.uniform(0, 0.01))
            if moment is None and notes.read_text().strip():
                moment = time.monotonic() + dice.uniform(0, 0.4)
            assert time.monotonic() < begun + PATIENCE, run.output[-2000:]
        assert run.process.poll() is None, run.output[-2000:]
    os.close(run.master)
    noted, opened = notes.read_text().splitlines(), khgame.load(path)
    made, kept = _choices(game) + list(filter(None, noted)), _choices(opened)
    assert kept == made[: len(kept)], "the save is of the game that was played"
    unpainted = noted[::-1].index("")
    return max(len(made) - unpainted - len(kept), 0), opened


def kills(count, folder, seed=0, script="", seatings=SEATINGS, games=catalog.RULESETS):
    """The decisions lost at each kill. A game is killed up to four times, and the games take turns."""
    dice, games, seating, game = Random(seed), cycle([catalog.RULESETS[id] for id in games]), cycle(seatings), None
    for number in range(count):
        if game is None or game.result or number % 4 == 0 or count < 10:
            game = khgame.new_game(dice.choice(list(next(games).scenarios())), seed=dice.randrange(10**6))
            game.players = dict(zip(game.seats, cycle(next(seating))))
            khgame.save(game, folder / "game.json")
        lost, game = kill_once(folder, dice, script)
        assert len(list(folder.glob(".*"))) <= 1, "temporary files do not pile up"
        yield lost


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--game", choices=list(catalog.RULESETS), action="append")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        lost = Counter(kills(args.kills, Path(folder), args.seed, games=args.game or catalog.RULESETS))
    for decisions, times in sorted(lost.items()):
        print(f"{times} opened {decisions} decision{'s' * (decisions != 1)} behind")
    return 1 if max(lost) > 1 else 0


if __name__ == "__main__":
    raise SystemExit(main())
