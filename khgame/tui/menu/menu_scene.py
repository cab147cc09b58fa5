"""The menu: a new game, a guided one, the saves, with the map of whatever is marked beside them."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from khgame import catalog, games
from khgame.engine.errors import KhgameError
from khgame.engine.files import saves_folder
from khgame.engine.ruleset import Section
from khgame.engine.wording import listed
from khgame.match.save_folder import SaveFolder
from khgame.tui.kit.camera import Camera
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.geometry import Region, Size
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Menu, Panel, Reader
from khgame.tui.kit.scene import Scene, Terminal
from khgame.tui.kit.text import BLANK, FAINT, HEADING, RULE, STRONG, Row, Span, indented, sections
from khgame.tui.menu.new_game import LocalSetup, ScenarioList, guided_game
from khgame.tui.menu.record import record_panel
from khgame.tui.menu.saved_games import SavedGames, resume
from khgame.tui.play.help import every_key_page, manual_panel
from khgame.tui.play.manual import Manual
from khgame.tui.play.presenter import presenter_for

_COLUMN, _WIDE_COLUMN = 46, 70
_SMALLEST_MAP = 24
_BANNER = (
    "█ ▄▀ █  █ ▄▀▀▀ ▄▀▀▄ █▄ ▄█ █▀▀▀",
    "█▀▄  █▀▀█ █ ▀█ █▀▀█ █ ▀ █ █▀▀ ",
    "▀  ▀ ▀  ▀  ▀▀▀ ▀  ▀ ▀   ▀ ▀▀▀▀",
)


def _first_scenario() -> str:
    """It is on the map when the menu opens."""
    return catalog.scenario_ids()[0]


class _Backdrop:
    """A scenario's set-up, on the overview."""

    def __init__(self, terminal: Terminal, scenario: str) -> None:
        game = catalog.new_game(scenario, seed=0)
        self._view = game.view(None)
        self.presenter = presenter_for(game.rules.id, game.content, terminal.theme)
        self._cameras = [Camera(board.picture) for board in self.presenter.boards]

    def rows(self, size: Size) -> list[Row]:
        if not self._cameras:
            return []
        camera = self._cameras[0]
        camera.want([self.presenter.boards[0].centre])
        camera.step_back()
        window = camera.frame(size)
        return camera.picture.rows(self._view.position, Marks(), window)


class MenuScene(Scene):
    def __init__(self, terminal: Terminal) -> None:
        super().__init__(terminal)
        self.saves = SaveFolder(saves_folder())
        #: The scenario whose set-up is on the map. The menu is drawn first, since the map needs the rules.
        self.scenario: str | None = None
        self._backdrops: dict[str, _Backdrop] = {}
        self.actions["help"] = self._help

    def start(self) -> None:
        self.panels = [Menu("", self._choices, stay=True)]
        self.terminal.after_frame(lambda: self._backdrop)

    @property
    def _backdrop(self) -> _Backdrop:
        self.scenario = self.scenario or _first_scenario()
        if self.scenario not in self._backdrops:
            try:
                self._backdrops[self.scenario] = _Backdrop(self.terminal, self.scenario)
            except KhgameError:  # a user's file that has gone wrong since it was listed; starting it will say how
                self._backdrops[self.scenario] = _Backdrop(self.terminal, _first_scenario())
        return self._backdrops[self.scenario]

    def _choices(self) -> list[Item]:
        latest = self.saves.latest()
        choices: list[tuple[str, str, Callable[[], object]]] = [
            ("New game", "", lambda: self.open(ScenarioList(self, self.saves))),
            ("Learn to play", "A guided game, with a lesson at each decision.", self._offer_lessons),
            ("Saved games", "", lambda: self.open(SavedGames(self, self.saves))),
            ("Manual", "", self._offer_manuals),
            ("Your record", "", lambda: self.open(record_panel(self, self.saves))),
            ("Quit", "", self.terminal.stop),
        ]
        items = [
            Item(label, run, str(key), details=(about,) if about else ())
            for key, (label, about, run) in enumerate(choices, 1)
        ]
        if latest:
            items.insert(0, Item("Continue", partial(resume, self, latest.path), "c", details=(latest.standing,)))
        return items

    def _offer_games(self, title: str, choices: list[Item]) -> None:
        items = [evolve(item, key=str(key)) for key, item in enumerate(choices, 1)]
        self.open(Menu(title, lambda: items))

    def _offer_lessons(self) -> None:
        lessons = [(game.title, game.lesson) for game in games.installed().values() if game.lesson]
        items = [
            Item(title, partial(guided_game, self, self.saves, each), details=(each.about,)) for title, each in lessons
        ]
        self._offer_games("Learn to play", items)

    def _offer_manuals(self) -> None:
        def read(game: str) -> None:
            self.open(manual_panel(Manual(game), self.open))

        self._offer_games("Manual", [Item(game.title, partial(read, id)) for id, game in games.installed().items()])

    def settle(self) -> None:
        # A list of saves may have been changed by the panel that has just closed over it.
        if isinstance(self.panel, SavedGames):
            self.panel.remake(self.panel.listing.index or 0)

    def close_panel(self) -> None:
        if len(self.panels) > 1:
            super().close_panel()

    def _help(self) -> None:
        about = partial(sections, [Section(game.title, (game.credit,)) for game in games.installed().values()])
        keys = partial(every_key_page, self.keys)
        self.open(Reader("Help", {"Keys": keys, "Map": self._backdrop.presenter.legend, "About": about}))

    def blocks(self, size: Size) -> list[Block]:
        panel = self.panel
        assert panel is not None
        bar = 1 if size.height >= 8 else 0
        height = size.height - bar
        columns = _WIDE_COLUMN if any(each.wide for each in self.panels) else _COLUMN
        if size.width < columns + _SMALLEST_MAP:
            columns = size.width
        self.scenario = panel.scenario if isinstance(panel, ScenarioList | LocalSetup) else self.scenario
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
        installed = games.installed().values()
        bylines = " ".join(f"{game.byline}." for game in installed if game.publisher)
        credit = indented(f"khgame is unofficial, and its rules a reconstruction. {bylines}", width - 1, FAINT)
        titles = indented(listed(game.title for game in installed), width - 1, STRONG)
        title: list[Row] = [BLANK, *((Span(f"  {line}", HEADING),) for line in _BANNER), *titles, BLANK]
        if self.terminal.theme.ascii or len(title) + len(choices) + len(credit) >= height:
            title = [(Span("  KHGAME", HEADING),), *titles, BLANK][: max(height - len(choices), 0)]
        rows = [*title, *((Span(" "), *row) for row in choices)]
        return [*rows, *[BLANK] * max(height - len(rows) - len(credit) - 1, 1), *credit]
