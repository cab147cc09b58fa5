"""Setting up a game from the menu: the scenario, the seats, the options, and any bidding for sides."""

import random
import re
from functools import partial
from pathlib import Path

from khgame import catalog
from khgame.engine.campaign import Episode
from khgame.engine.errors import KhgameError
from khgame.engine.game import Game
from khgame.engine.game_info import Lesson
from khgame.engine.ruleset import Setting, Synopsis
from khgame.match.match import HUMAN
from khgame.match.save_folder import SaveFolder
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Form, Menu
from khgame.tui.kit.scene import Scene
from khgame.tui.kit.text import BLANK, STRONG, TEXT, WARNING, Row, indented, printable
from khgame.tui.menu.saved_games import resume
from khgame.tui.menu.scenario_menu import ScenarioMenu
from khgame.tui.menu.setup_form import SetupForm, side_rows
from khgame.tui.opening import play_scene
from khgame.tui.play.seating import choice_of, players
from khgame.tui.sandbox.scene import SandboxScene, some_seed

#: Rows that a long list leaves for the words about the marked scenario.
_ROOM_ABOUT = 8


def guided_game(scene: Scene, saves: SaveFolder, lesson: Lesson) -> None:
    game = catalog.new_game(lesson.scenario)
    game.players = {seat: HUMAN if seat == lesson.seat else "captain" for seat in game.seats}
    scene.terminal.visit(play_scene(game, saves.fresh(lesson.scenario), "shared", scene.terminal, guided=True))


def offer_next_episode(scene: Scene, game: Game, path: Path) -> None:
    """The next game is saved beside this one. If there is such a save already, it is offered first."""
    saves, episode = SaveFolder(path.parent), game.rules.next_episode(game.state)
    assert episode is not None

    def set_up() -> None:
        scene.open(LocalSetup(scene, saves, episode.scenario, episode, game))

    if later := saves.sequel(path):
        items = [
            Item("Open the later game", partial(resume, scene, later.path), "1", details=(later.standing,)),
            Item("Go on from this one again", set_up, "2", details=("The later game is kept.",)),
        ]
        scene.open(Menu("The campaign has gone on", lambda: items, wide=True))
    else:
        set_up()


class ScenarioList(ScenarioMenu):
    """A page for each game, and one for the user's own files. A file is read only once it is marked."""

    def __init__(self, scene: Scene, saves: SaveFolder) -> None:
        self._read: dict[str, Synopsis | KhgameError] = {}
        files = {str(path.absolute()): printable(path.stem) for path in catalog.own_scenarios()}
        super().__init__(catalog.synopsis, files, partial(self._choose_one, scene, saves), wide=True)

    def _choose_one(self, scene: Scene, saves: SaveFolder, source: str, episode: Episode | None) -> None:
        # The file may have been put right in an editor meanwhile.
        self._read.pop(source, None)
        scene.open(LocalSetup(scene, saves, source, episode))

    def _about(self, width: int) -> list[Row]:
        if self.scenario not in self._read:
            try:
                self._read[self.scenario] = catalog.synopsis(self.scenario)
            except KhgameError as error:
                self._read[self.scenario] = error
        if isinstance(found := self._read[self.scenario], KhgameError):
            return indented("This file has mistakes. Choose it to read them.", width, WARNING, 1)
        return [
            *([] if self.scenario == found.id else indented(found.title, width, STRONG, 1)),
            *indented(", ".join(filter(None, (found.period, found.length))), width, STRONG, 1),
            *indented(found.background, width - 1, TEXT, 1),
            *side_rows(found, width),
        ]

    def rows(self, width: int, height: int) -> list[Row]:
        rows = [*super().rows(width, max(height - _ROOM_ABOUT, min(height, 11))), BLANK, *self._about(width)]
        return rows + self.caveat_rows(width, height - len(rows))


class LocalSetup(SetupForm[str]):
    def __init__(
        self, scene: Scene, saves: SaveFolder, source: str, episode: Episode | None = None, after: Game | None = None
    ) -> None:
        """`after` is the campaign's last game."""
        self._saves, self._after = saves, after
        #: What the bidding decided, in words.
        self._outcome = ""
        mode = (after and after.settings.mode) or scene.terminal.preferences.table
        # A user's own bot is only ever named on the command line.
        holders = (
            {seat: each if each in players() else HUMAN for seat, each in after.players.items()} if after else None
        )
        super().__init__(scene, source, catalog.synopsis(source), mode, True, episode, holders)

    def usual_holder(self, first: bool) -> str:
        return HUMAN

    def start_item(self) -> Item:
        return Item("Start the game", self._begin, details=(self._outcome,) if self._outcome else ())

    def seat_item(self, seat: str) -> Item:
        take = partial(self.holders.__setitem__, seat)
        return choice_of(self._scene, seat.title(), self.holders[seat], players(), take)

    def after_option(self, name: str, setting: Setting) -> list[Item]:
        prize = setting.bid_for
        return [Item(f"Bid for the {prize.title()} side", partial(self._bid, name, ()))] if prize else []

    def last_items(self) -> list[Item]:
        seed = partial(Form, "Sandbox", "A seed, or nothing for any:", self._begin_sandbox)
        about = "Open hands, typed dice, rewind and an editor."
        sandbox = Item("Try it in the sandbox", lambda: self._scene.open(seed()), details=(about,))
        return [self.mode_item(), *[sandbox] * (self.episode is None)]

    def _game(self, seed: int | None = None) -> Game:
        game = self.new_game(seed)
        game.players = dict(self.holders)
        return game

    def _begin(self) -> None:
        game, terminal = self._game(), self._scene.terminal
        if self._after:
            terminal.leave()
        terminal.visit(play_scene(game, self._saves.fresh(self.synopsis.id), self.mode, terminal))

    def _begin_sandbox(self, typed: str) -> None:
        if not re.fullmatch(r"(-?[0-9]{1,100})?", typed):
            raise KhgameError("A seed is a whole number, of at most 100 digits.")
        game, terminal = self._game(int(typed) if typed else some_seed()), self._scene.terminal
        terminal.visit(SandboxScene(terminal, game, self._saves.fresh(self.synopsis.id)))

    def _bid(self, name: str, bids: tuple[str, ...]) -> None:
        """Each player bids in turn, unseen by the others. A bot bids the usual value."""
        setting, seats = self.synopsis.settings[name], list(self.holders)
        if len(bids) == len(seats):
            self._award(name, bids)
        elif self.holders[seats[len(bids)]] != HUMAN:
            self._bid(name, (*bids, setting.default))
        else:
            items = [Item(value, partial(self._bid, name, (*bids, value))) for value in setting.values]
            prize = (setting.bid_for or "").title()
            lead = f"{setting.about}\nThe earliest bid takes the {prize} side. Bid unseen:"
            self._scene.open(Menu(f"Player {len(bids) + 1} bids", lambda: items, lead=lead))

    def _award(self, name: str, bids: tuple[str, ...]) -> None:
        setting, seats = self.synopsis.settings[name], list(self.holders)
        prize, earliest = setting.bid_for or seats[0], min(bids, key=setting.values.index)
        tied = [index for index, bid in enumerate(bids) if bid == earliest]
        winner = random.choice(tied)
        held = seats[winner]
        self.holders[prize], self.holders[held] = self.holders[held], self.holders[prize]
        self.set_option(name, earliest)
        told = ", ".join(f"player {index} bid {bid}" for index, bid in enumerate(bids, 1)).capitalize()
        toss = ", on the toss of a coin" if len(tied) > 1 else ""
        self._outcome = f"{told}. Player {winner + 1} takes the {prize.title()} side{toss}, at {earliest}."
        self.remake(0)
