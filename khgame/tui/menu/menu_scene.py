"""The menu: a new game, a guided one, the saves, with the map of whatever is marked beside them."""

from collections.abc import Callable
from functools import partial

from khgame import catalog
from khgame.engine.errors import KhgameError
from khgame.engine.files import saves_folder
from khgame.engine.ruleset import Section
from khgame.match.save_folder import SaveFolder
from khgame.tui.games import GAMES, presenter_for
from khgame.tui.kit.actions import SCOPES
from khgame.tui.kit.camera import Camera
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.geometry import Region, Size
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Menu, Panel, Reader
from khgame.tui.kit.scene import Scene, Terminal
from khgame.tui.kit.text import BLANK, FAINT, HEADING, RULE, STRONG, Row, Span, indented, sections
from khgame.tui.menu.new_game import ScenarioList, guided_game
from khgame.tui.menu.saved_games import SavedGames, resume
from khgame.tui.play.help import keys_page, manual_panel
from khgame.tui.play.manual import Manual

#: The scenario on the map when the menu opens.
_FIRST = next(iter(GAMES.values())).lesson[0]
_COLUMN, _WIDE_COLUMN = 46, 70
_SMALLEST_MAP = 24
_CREDIT = " ".join(
    (
        "khgame is unofficial, and its rules a reconstruction.",
        *(f"{game.title} is by {game.designer} ({game.publisher})." for game in GAMES.values()),
    )
)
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
        self.presenter = presenter_for(game.rules.id, game.content, terminal.theme)
        self._camera = Camera(self.presenter.picture)

    def rows(self, size: Size) -> list[Row]:
        self._camera.want([self.presenter.heart])
        self._camera.step_back()
        window = self._camera.frame(size)
        return self._camera.picture.rows(self._view.position, Marks(), window)


class MenuScene(Scene):
    def __init__(self, terminal: Terminal) -> None:
        super().__init__(terminal)
        self.shelf = SaveFolder(saves_folder())
        #: The scenario whose set-up is on the map. The menu is drawn first, since the map needs the rules.
        self.scenario: str | None = None
        self._backdrops: dict[str, _Backdrop] = {}

    def start(self) -> None:
        self.panels = [Menu("", self._choices, stay=True)]
        self.terminal.after_frame(lambda: self._backdrop)

    @property
    def _backdrop(self) -> _Backdrop:
        self.scenario = self.scenario or _FIRST
        if self.scenario not in self._backdrops:
            try:
                self._backdrops[self.scenario] = _Backdrop(self.terminal, self.scenario)
            except KhgameError:  # a user's file that has gone wrong since it was listed; starting it will say how
                self._backdrops[self.scenario] = _Backdrop(self.terminal, _FIRST)
        return self._backdrops[self.scenario]

    def _choices(self) -> list[Item]:
        latest = self.shelf.latest()
        choices: list[tuple[str, str, Callable[[], object]]] = [
            ("New game", "", lambda: self.open(ScenarioList(self))),
            ("Learn to play", "A guided game, with a lesson at each decision.", self._offer_lessons),
            ("Saved games", "", lambda: self.open(SavedGames(self, self.shelf))),
            ("Manual", "", self._offer_manuals),
            ("Quit", "", self.terminal.stop),
        ]
        items = [
            Item(label, run, str(key), details=(about,) if about else ())
            for key, (label, about, run) in enumerate(choices, 1)
        ]
        if latest:
            items.insert(0, Item("Continue", partial(resume, self, latest.path), "c", details=(latest.standing,)))
        return items

    def _offer_games(self, title: str, take: Callable[[str], object], details: bool = False) -> None:
        items = [
            Item(game.title, partial(take, id), str(key), details=game.lesson[2:] * details)
            for key, (id, game) in enumerate(GAMES.items(), 1)
        ]
        self.open(Menu(title, lambda: items))

    def _offer_lessons(self) -> None:
        self._offer_games("Learn to play", partial(guided_game, self), details=True)

    def _offer_manuals(self) -> None:
        self._offer_games("Manual", lambda game: self.open(manual_panel(Manual(game), self.open)))

    def settle(self) -> None:
        # A list of saves may have been changed by the panel that has just closed over it.
        if isinstance(self.panel, SavedGames):
            self.panel.remake(self.panel.listing.index or 0)

    def act(self, action: str) -> None:
        if action != "back" or len(self.panels) > 1:
            super().act(action)

    def do_help(self) -> None:
        about = partial(sections, [Section(game.title, (game.credit,)) for game in GAMES.values()])
        keys = partial(keys_page, self.keys, [scope for scope in SCOPES if scope != "sandbox"])
        self.open(Reader("Help", {"Keys": keys, "Map": self._backdrop.presenter.legend, "About": about}))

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
        credit = indented(_CREDIT, width - 1, FAINT)
        title: list[Row] = [BLANK, *((Span(f"  {line}", HEADING),) for line in _BANNER)]
        title += [
            (Span("  O F   H E A V E N", HEADING),),
            (Span("  and Norman Conquests", STRONG),),
            BLANK,
        ]
        if self.terminal.theme.ascii or len(title) + len(choices) + len(credit) >= height:
            title = [BLANK, (Span("  KINGDOM OF HEAVEN", HEADING), Span(" and Norman Conquests", STRONG)), BLANK][
                : max(height - len(choices), 0)
            ]
        rows = [*title, *((Span(" "), *row) for row in choices)]
        return [*rows, *[BLANK] * max(height - len(rows) - len(credit) - 1, 1), *credit]
