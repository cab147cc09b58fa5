"""Setting up a game from the menu: the scenario, the seats, the options, and any bidding for sides."""

import random
import re
from functools import partial
from typing import TYPE_CHECKING

from khgame import catalog
from khgame.engine.errors import KhgameError
from khgame.engine.game import Game
from khgame.engine.ruleset import Synopsis
from khgame.match.session import HUMAN, Session
from khgame.tui.games import GAMES
from khgame.tui.kit.config import Mode
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Form, Menu
from khgame.tui.kit.text import BLANK, FAINT, STRONG, TEXT, WARNING, Row, indented, printable
from khgame.tui.menu.scenario_menu import ScenarioMenu
from khgame.tui.play.play_scene import PlayScene
from khgame.tui.play.seating import MODES, choice_of, players
from khgame.tui.sandbox.scene import SandboxScene, some_seed

if TYPE_CHECKING:
    from khgame.tui.menu.menu_scene import MenuScene

#: Rows that a long list leaves for the words about the marked scenario.
_ROOM_ABOUT = 8


def _start(scene: "MenuScene", game: Game, id: str, mode: Mode, guided: bool = False) -> None:
    session = Session(game, scene.shelf.fresh(id), scene.terminal.preferences.pace)
    scene.terminal.visit(PlayScene(scene.terminal, session, mode, guided))


def guided_game(scene: "MenuScene", id: str) -> None:
    scenario, learner, _ = GAMES[id].lesson
    game = catalog.new_game(scenario)
    game.players = {seat: HUMAN if seat == learner else "captain" for seat in game.seats}
    _start(scene, game, scenario, "shared", guided=True)


def _about(synopsis: Synopsis, width: int) -> list[Row]:
    rows = indented(f"{synopsis.period}, {synopsis.length}", width, STRONG, 1)
    rows += indented(synopsis.background, width - 1, TEXT, 1)
    return rows + _sides(synopsis, width)


def _sides(synopsis: Synopsis, width: int) -> list[Row]:
    return [row for seat, who in synopsis.sides.items() for row in indented(f"{seat.title()}: {who}", width, FAINT, 1)]


class ScenarioList(ScenarioMenu):
    """A page for each game, and one for the user's own files. A file is read only once it is marked."""

    def __init__(self, scene: "MenuScene") -> None:
        shipped = catalog.scenarios()
        self._read: dict[str, Synopsis | KhgameError] = {each.id: each for each in shipped}
        files = {str(path.absolute()): printable(path.stem) for path in catalog.own_scenarios()}
        super().__init__(shipped, files, partial(self._choose_one, scene), wide=True)

    def _synopsis(self, source: str) -> Synopsis | KhgameError:
        if source not in self._read:
            try:
                rules, content = catalog.open_scenario(source)
                self._read[source] = rules.synopsis(content)
            except KhgameError as error:
                self._read[source] = error
        return self._read[source]

    def _choose_one(self, scene: "MenuScene", source: str) -> None:
        # The file may have been put right in an editor meanwhile.
        del self._read[source]
        if isinstance(synopsis := self._synopsis(source), KhgameError):
            raise synopsis
        scene.scenario = source
        scene.open(_Setup(scene, source, synopsis))

    def rows(self, width: int, height: int) -> list[Row]:
        if isinstance(found := self._synopsis(self.scenario), KhgameError):
            about = indented("This file has mistakes. Choose it to read them.", width, WARNING, 1)
        else:
            about = [] if self.scenario == found.id else indented(found.title, width, STRONG, 1)
            about += _about(found, width)
        return [*super().rows(width, max(height - _ROOM_ABOUT, min(height, 11))), BLANK, *about]


class _Setup(Menu):
    def __init__(self, scene: "MenuScene", source: str, synopsis: Synopsis) -> None:
        self.scenario = source
        self._scene = scene
        self._synopsis = synopsis
        self._players = dict.fromkeys(synopsis.sides, HUMAN)
        self._options = {name: setting.default for name, setting in synopsis.settings.items()}
        self._mode: Mode = scene.terminal.preferences.table
        #: What the bidding decided, in words.
        self._outcome = ""
        super().__init__(synopsis.heading, self._items, stay=True, wide=True)

    def _items(self) -> list[Item]:
        scene = self._scene
        items = [Item("Start the game", self._begin, details=(self._outcome,) if self._outcome else ())]
        for seat, player in self._players.items():
            items.append(choice_of(scene, seat.title(), player, players(), partial(self._players.__setitem__, seat)))
        items.append(choice_of(scene, "Table", self._mode, MODES, partial(setattr, self, "_mode")))
        for name, setting in self._synopsis.applying(self._options).items():
            values, take = dict.fromkeys(setting.values, ""), partial(self._options.__setitem__, name)
            items.append(choice_of(scene, setting.label, self._options[name], values, take, setting.about))
            if setting.bid_for:
                items.append(Item(f"Bid for the {setting.bid_for.title()} side", partial(self._bid, name, ())))
        seed = partial(Form, "Sandbox", "A seed, or nothing for any:", self._begin_sandbox)
        about = "Open hands, typed dice, rewind and an editor."
        return [*items, Item("Try it in the sandbox", lambda: scene.open(seed()), details=(about,))]

    def rows(self, width: int, height: int) -> list[Row]:
        return [*super().rows(width, height), BLANK, *_sides(self._synopsis, width)]

    def _game(self, seed: int | None = None) -> Game:
        game = catalog.new_game(
            self.scenario, seed, {name: self._options[name] for name in self._synopsis.applying(self._options)}
        )
        game.players = dict(self._players)
        return game

    def _begin(self) -> None:
        _start(self._scene, self._game(), self._synopsis.id, self._mode)

    def _begin_sandbox(self, typed: str) -> None:
        if not re.fullmatch(r"(-?[0-9]+)?", typed):
            raise KhgameError("A seed is a whole number.")
        game, scene = self._game(int(typed) if typed else some_seed()), self._scene
        scene.terminal.visit(SandboxScene(scene.terminal, game, scene.shelf.fresh(self._synopsis.id)))

    def _bid(self, name: str, bids: tuple[str, ...]) -> None:
        """Each player bids in turn, unseen by the other. A bot bids the usual value."""
        setting, seats = self._synopsis.settings[name], list(self._players)
        if len(bids) == len(seats):
            self._award(name, bids)
        elif self._players[seats[len(bids)]] != HUMAN:
            self._bid(name, (*bids, setting.default))
        else:
            items = [Item(value, partial(self._bid, name, (*bids, value))) for value in setting.values]
            prize = (setting.bid_for or "").title()
            lead = f"{setting.about}\nThe earliest bid takes the {prize} side. Bid unseen:"
            self._scene.open(Menu(f"Player {len(bids) + 1} bids", lambda: items, lead=lead))

    def _award(self, name: str, bids: tuple[str, ...]) -> None:
        setting, seats = self._synopsis.settings[name], list(self._players)
        prize, earliest = setting.bid_for or seats[0], min(bids, key=setting.values.index)
        tied = [index for index, bid in enumerate(bids) if bid == earliest]
        winner = random.choice(tied)
        held = seats[winner]
        self._players[prize], self._players[held] = self._players[held], self._players[prize]
        self._options[name] = earliest
        told = ", ".join(f"player {index} bid {bid}" for index, bid in enumerate(bids, 1)).capitalize()
        toss = ", on the toss of a coin" if len(tied) > 1 else ""
        self._outcome = f"{told}. Player {winner + 1} takes the {prize.title()} side{toss}, at {earliest}."
        self.remake(0)
