"""Setting up a game from the menu: the scenario, the seats, the options, and any bidding for sides."""

import random
from functools import partial
from typing import TYPE_CHECKING

from khgame import catalog
from khgame.engine.game import Game
from khgame.engine.ruleset import Setting, Synopsis
from khgame.tui.config import Mode
from khgame.tui.kingdom import guide
from khgame.tui.listing import Item
from khgame.tui.panels import Menu
from khgame.tui.play_scene import PlayScene
from khgame.tui.seating import MODES, choice_of, players
from khgame.tui.session import HUMAN, Session
from khgame.tui.text import BLANK, FAINT, STRONG, TEXT, Row, indented

if TYPE_CHECKING:
    from khgame.tui.menu_scene import MenuScene


def _start(scene: "MenuScene", game: Game, id: str, mode: Mode, guided: bool = False) -> None:
    session = Session(game, scene.shelf.fresh(id), scene.terminal.preferences.pace)
    scene.terminal.visit(PlayScene(scene.terminal, session, mode, guided))


def guided_game(scene: "MenuScene") -> None:
    game = catalog.new_game(guide.SCENARIO)
    game.players = {seat: HUMAN if seat == guide.SEAT else guide.OPPONENT for seat in game.seats}
    _start(scene, game, guide.SCENARIO, "shared", guided=True)


def _about(synopsis: Synopsis, width: int) -> list[Row]:
    rows = indented(f"{synopsis.period}, {synopsis.length}", width, STRONG, 1)
    rows += indented(synopsis.background, width - 1, TEXT, 1)
    return rows + _sides(synopsis, width)


def _sides(synopsis: Synopsis, width: int) -> list[Row]:
    return [row for seat, who in synopsis.sides.items() for row in indented(f"{seat.title()}: {who}", width, FAINT, 1)]


class ScenarioList(Menu):
    def __init__(self, scene: "MenuScene") -> None:
        self._synopses = catalog.scenarios()
        items = [
            Item(each.title, partial(self._choose_one, scene, each), each.id, note=each.period)
            for each in self._synopses
        ]
        super().__init__("New game", lambda: items, stay=True, wide=True)

    @staticmethod
    def _choose_one(scene: "MenuScene", synopsis: Synopsis) -> None:
        scene.scenario = synopsis.id
        scene.open(_Setup(scene, synopsis))

    @property
    def scenario(self) -> str:
        return self._synopses[self.listing.index or 0].id

    def pick(self, key: str) -> bool:
        return super().pick(key.upper())

    def rows(self, width: int, height: int) -> list[Row]:
        return [*super().rows(width, height), BLANK, *_about(self._synopses[self.listing.index or 0], width)]


class _Setup(Menu):
    def __init__(self, scene: "MenuScene", synopsis: Synopsis) -> None:
        self.scenario = synopsis.id
        self._scene = scene
        self._synopsis = synopsis
        self._players = dict.fromkeys(synopsis.sides, HUMAN)
        self._options = {name: setting.default for name, setting in synopsis.settings.items()}
        self._mode: Mode = scene.terminal.preferences.table
        #: What the bidding decided, in words.
        self._outcome = ""
        super().__init__(f"{synopsis.id}. {synopsis.title}", self._items, stay=True, wide=True)

    def _applying(self) -> dict[str, Setting]:
        settings = self._synopsis.settings
        return {name: each for name, each in settings.items() if (each.when or {}).items() <= self._options.items()}

    def _items(self) -> list[Item]:
        scene = self._scene
        items = [Item("Start the game", self._begin, details=(self._outcome,) if self._outcome else ())]
        for seat, player in self._players.items():
            items.append(choice_of(scene, seat.title(), player, players(), partial(self._players.__setitem__, seat)))
        items.append(choice_of(scene, "Table", self._mode, MODES, partial(setattr, self, "_mode")))
        for name, setting in self._applying().items():
            values, take = dict.fromkeys(setting.values, ""), partial(self._options.__setitem__, name)
            items.append(choice_of(scene, setting.label, self._options[name], values, take, setting.about))
            if setting.bid_for:
                items.append(Item(f"Bid for the {setting.bid_for.title()} side", partial(self._bid, name, ())))
        return items

    def rows(self, width: int, height: int) -> list[Row]:
        return [*super().rows(width, height), BLANK, *_sides(self._synopsis, width)]

    def _begin(self) -> None:
        game = catalog.new_game(self.scenario, options={name: self._options[name] for name in self._applying()})
        game.players = dict(self._players)
        _start(self._scene, game, self.scenario, self._mode)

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
