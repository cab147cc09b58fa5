"""The menu: a new game, a guided one, the saves, with the map of whatever is marked beside them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.geometry import Region, Size

from khgame import catalog
from khgame.engine.errors import KhgameError
from khgame.engine.files import saves_folder
from khgame.engine.replay import Replay
from khgame.engine.tinkering import is_sandboxed
from khgame.tui.camera import Camera
from khgame.tui.canvas import Block
from khgame.tui.help import keys_page, manual_panel
from khgame.tui.kingdom.credit import CREDIT
from khgame.tui.listing import Item
from khgame.tui.manual import Manual
from khgame.tui.marks import Marks
from khgame.tui.new_game import ScenarioList, guided_game
from khgame.tui.panels import Form, Menu, Panel, Reader
from khgame.tui.play_scene import PlayScene
from khgame.tui.presenter import presenter_for
from khgame.tui.replay_scene import ReplayScene
from khgame.tui.report import write_report
from khgame.tui.sandbox.scene import SandboxScene, opened
from khgame.tui.scene import Scene, Terminal
from khgame.tui.session import Session
from khgame.tui.shelf import Shelf, Shelved
from khgame.tui.text import BLANK, FAINT, HEADING, RULE, STRONG, Row, Span, indented, wrap

_COLUMN, _WIDE_COLUMN = 46, 70
_SMALLEST_MAP = 24
_BANNER = (
    "█ ▄▀ █ █▄ █ ▄▀▀▀ █▀▀▄ ▄▀▀▄ █▄ ▄█",
    "█▀▄  █ █ ▀█ █ ▀█ █  █ █  █ █ ▀ █",
    "▀  ▀ ▀ ▀  ▀  ▀▀▀ ▀▀▀   ▀▀  ▀   ▀",
)


class _Backdrop:
    """A scenario's set-up, on the overview."""

    def __init__(self, terminal: Terminal, scenario: str) -> None:
        game = catalog.new_game(scenario, seed=0)
        self._view = game.view(None)
        self.presenter = presenter_for(game.rules.id, game.content, terminal.look)
        self.manual = Manual(game.rules.id)
        self._camera = Camera(self.presenter.picture)

    def rows(self, size: Size) -> list[Row]:
        self._camera.want([self.presenter.heart])
        self._camera.step_back()
        window = self._camera.frame(size)
        return self._camera.picture.rows(self._view.table, Marks(), window)


class MenuScene(Scene):
    def __init__(self, terminal: Terminal) -> None:
        super().__init__(terminal)
        self.shelf = Shelf(saves_folder())
        #: The scenario whose set-up is on the map. The menu is drawn first, since the map needs the rules.
        self.scenario: str | None = None
        self._backdrops: dict[str, _Backdrop] = {}

    def start(self) -> None:
        self.panels = [Menu("", self._choices, stay=True)]
        self.terminal.after_frame(lambda: self._backdrop)

    @property
    def _backdrop(self) -> _Backdrop:
        self.scenario = self.scenario or catalog.scenario_ids()[0]
        if self.scenario not in self._backdrops:
            try:
                self._backdrops[self.scenario] = _Backdrop(self.terminal, self.scenario)
            except KhgameError:  # a user's file that has gone wrong since it was listed; starting it will say how
                self._backdrops[self.scenario] = _Backdrop(self.terminal, catalog.scenario_ids()[0])
        return self._backdrops[self.scenario]

    def _choices(self) -> list[Item]:
        latest = self.shelf.latest()
        choices: list[tuple[str, str, Callable[[], object]]] = [
            ("New game", "", lambda: self.open(ScenarioList(self))),
            ("Learn to play", "A guided first year of the First Crusade.", partial(guided_game, self)),
            ("Saved games", "", lambda: self.open(Menu("Saved games", self._saves, stay=True))),
            ("Manual", "", lambda: self.open(manual_panel(self._backdrop.manual, self.open))),
            ("Quit", "", self.terminal.stop),
        ]
        items = [
            Item(label, run, str(key), details=(about,) if about else ())
            for key, (label, about, run) in enumerate(choices, 1)
        ]
        if latest:
            items.insert(0, Item("Continue", partial(self._resume, latest.path), "c", details=(latest.standing,)))
        return items

    def _saves(self) -> list[Item]:
        return [
            Item(
                save.name,
                partial(self._offer, save),
                note=f"{save.changed:%d %b %H:%M}",
                details=(save.standing,),
            )
            for save in self.shelf.saves()
        ]

    def _offer(self, save: Shelved) -> None:
        path, shelf = save.path, self.shelf
        choices: dict[str, Callable[[], object]] = {
            "Play on" if save.unfinished else "Open": partial(self._resume, path),
            "Replay": lambda: self.terminal.visit(ReplayScene(self.terminal, Replay(catalog.load(path)), path)),
            "Rename": lambda: self.open(Form("Rename", f"A new name for {save.name}:", partial(shelf.rename, path))),
            "Copy": lambda: self.open(Form("Copy", f"A name for the copy of {save.name}:", partial(shelf.copy, path))),
            "Export a report": partial(self._report, path),
            "Delete": partial(
                self.confirm,
                "Delete",
                f"Delete {save.name} for good?",
                "Yes, delete it",
                partial(shelf.delete, path),
            ),
            "Open in the sandbox": lambda: self.terminal.visit(SandboxScene(self.terminal, *opened(path, shelf))),
        }
        items = [Item(label, run, str(key)) for key, (label, run) in enumerate(choices.items(), 1)]
        players = ", ".join(f"{seat.title()}: {player}" for seat, player in save.players.items())
        self.open(Menu(save.name, lambda: items, lead=f"{save.standing}\n{players}"))

    def _resume(self, path: Path) -> None:
        preferences = self.terminal.preferences
        game = catalog.load(path)
        if is_sandboxed(game):
            self.terminal.visit(SandboxScene(self.terminal, game, path))
            return
        session = Session(game, path, preferences.pace)
        self.terminal.visit(PlayScene(self.terminal, session, preferences.table))

    def _report(self, path: Path) -> None:
        report = write_report(Replay(catalog.load(path)), path.with_suffix(".md"))
        self.open(Reader("Report", {"": partial(wrap, f"The report is in {report}")}))

    def settle(self) -> None:
        # A list of saves may have been changed by the panel that has just closed over it.
        if isinstance(self.panel, Menu) and self.panel.title == "Saved games":
            self.panel.remake(self.panel.listing.index or 0)

    def act(self, action: str) -> None:
        if action != "back" or len(self.panels) > 1:
            super().act(action)

    def do_help(self) -> None:
        keys = partial(keys_page, self.keys, ("any", "table", "play", "march", "units", "replay"))
        self.open(Reader("Help", {"Keys": keys, "Map": self._backdrop.presenter.legend}))

    def blocks(self, size: Size) -> list[Block]:
        panel = self.panel
        assert panel is not None
        bar = 1 if size.height >= 8 else 0
        height = size.height - bar
        columns = _WIDE_COLUMN if any(each.wide for each in self.panels) else _COLUMN
        if size.width < columns + _SMALLEST_MAP:
            columns = size.width
        self.scenario = panel.scenario if isinstance(panel, ScenarioList) else self.scenario
        top = len(self.panels) == 1
        rows = self._front(panel, columns, height) if top else self.panel_rows(panel, columns, height)
        hints = [*panel.hints(), *([] if top else [("back", "back")])]
        blocks = [
            Block(Region(0, 0, columns, height), rows),
            Block(Region(0, height, size.width, bar), [self.footer(hints, ("help", "quit"), size.width)]),
        ]
        if size.width >= columns + _SMALLEST_MAP:
            beside = Region(columns + 1, 0, size.width - columns - 1, height)
            blocks += [
                Block(Region(columns, 0, 1, height), [(Span("│", RULE),)] * height),
                Block(beside, self._backdrop.rows(beside.size) if self.scenario else []),
            ]
        return blocks

    def _front(self, menu: Panel, width: int, height: int) -> list[Row]:
        choices = menu.rows(width - 2, height)
        credit = indented(CREDIT, width - 1, FAINT)
        title: list[Row] = [BLANK, *((Span(f"  {line}", HEADING),) for line in _BANNER)]
        title += [
            (Span("  O F   H E A V E N", HEADING),),
            (Span("  The Crusades, 1097–1291", STRONG),),
            BLANK,
        ]
        if self.terminal.look.ascii or len(title) + len(choices) + len(credit) >= height:
            title = [BLANK, (Span("  KINGDOM OF HEAVEN", HEADING),), BLANK][: max(height - len(choices), 0)]
        rows = [*title, *((Span(" "), *row) for row in choices)]
        return [*rows, *[BLANK] * max(height - len(rows) - len(credit) - 1, 1), *credit]
