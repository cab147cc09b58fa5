"""A position on the screen, with every way of looking at it. Playing and replaying both build on this."""

from collections.abc import Callable, Hashable, Sequence
from difflib import get_close_matches
from functools import partial, partialmethod
from pathlib import Path

from attrs import evolve

from khgame.engine.game import Game
from khgame.engine.record.replay import Replay
from khgame.engine.view import View
from khgame.tui.games import GAMES, presenter_for
from khgame.tui.kit.actions import ACTIONS
from khgame.tui.kit.camera import Camera
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.geometry import Offset, Region, Size
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Lens, Marks
from khgame.tui.kit.panels import Finder, Hint, Menu, Panel, Reader, simplified
from khgame.tui.kit.scene import Scene, Terminal
from khgame.tui.kit.text import BLANK, FAINT, KEY, RULE, STRONG, WARNING, Ink, Row, Span, indented, rule, width_of
from khgame.tui.play import log_rows
from khgame.tui.play.help import help_panel, keys_page, manual_panel
from khgame.tui.play.layout import Layout, arrange
from khgame.tui.play.manual import Manual
from khgame.tui.play.report import write_report

_LOOKING = ("find", "zoom", "forces", "victory", "scenario", "log", "threats", "inspect")
_INSPECTOR_ROWS = 16
_LONG_MARCH = 8
_PAN = Offset(15, 4)


class PositionScene(Scene):
    #: Lessons stand in the place of the log, and need more room.
    guided = False

    def __init__(self, terminal: Terminal, view: View, seat: str) -> None:
        super().__init__(terminal)
        self.view = view
        self.presenter = presenter_for(view.game, view.content, terminal.theme)
        self.manual = Manual(view.game)
        self.camera = Camera(self.presenter.picture)
        self.cursor = self.presenter.focus(view, seat)
        self.camera.want([self.cursor])
        self.layout: Layout | None = None
        #: The place under the mouse, which the inspector prefers to the cursor's.
        self.hovered: str | None = None
        #: The log entries after this many are news, which the inspector gives way to until the cursor moves.
        self.news_since: int | None = None
        self._whole_map = False
        self._lens_name: str | None = None
        self._lens: tuple[View, Lens] | None = None
        self._panel_place: str | None = None
        self._kept: dict[str, tuple[View, Hashable, list[Row]]] = {}

    # What a scene that builds on this one supplies.

    @property
    def seat(self) -> str:
        """The seat from whose side the position is looked at."""
        raise NotImplementedError

    @property
    def path(self) -> Path:
        raise NotImplementedError

    def resample(self) -> Game:
        raise NotImplementedError

    def replay(self) -> Replay:
        raise NotImplementedError

    def banner(self, roomy: bool) -> Row:
        raise NotImplementedError

    def prompt_rows(self, width: int, height: int) -> list[Row]:
        """The top of the side column, with its title. What it leaves goes to the inspector."""
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        raise NotImplementedError

    def marks(self) -> Marks:
        return Marks()

    def wants_news(self) -> bool:
        return True

    def topic(self) -> str:
        return ""

    def about(self, place: str) -> list[str]:
        return []

    def log_rows(self, width: int, height: int) -> list[Row]:
        def make() -> list[Row]:
            lines = self.presenter.lines(self.view, self.view.logged - height - _LONG_MARCH)
            tail = log_rows.tail(lines, width, height - 1, self.seat_ink, details=height > 6)
            return [rule("Log", width, self.key_note("log", "all")), *tail]

        return self.kept("log", (width, height), make)

    # Drawing.

    def seat_ink(self, seat: str | None) -> Ink:
        return Ink(f"{self.presenter.colour(seat)}-text") if seat else FAINT

    def key_note(self, action: str, label: str) -> Row:
        target = f"action:{action}"
        return Span(self.keys.shown(action), KEY, target), Span(f" {label}", FAINT, target)

    def kept(self, name: str, key: Hashable, make: Callable[[], list[Row]]) -> list[Row]:
        """Rows that are made again only when the view or `key` changes."""
        kept = self._kept.get(name)
        if kept is None or kept[0] is not self.view or kept[1] != key:
            kept = self._kept[name] = self.view, key, make()
        return kept[2]

    def blocks(self, size: Size) -> list[Block]:
        panel, view = self.panel, self.view
        self.layout = layout = arrange(
            size,
            wide=bool(panel and panel.wide),
            whole_map=self._whole_map and not panel,
            hand_rows=3 if view.seat and not self.guided else 1,
            log_rows=7 if self.guided else 0,
            tallest_tray=self.presenter.tallest_tray,
        )
        banner = self.banner(layout.status.height > 1)
        status = partial(self.presenter.status, view, *layout.status.size, banner)
        side = self.panel_rows(panel, *layout.side.size) if panel else self._side(*layout.side.size)
        hints = [*panel.hints(), ("back", "back")] if panel else [*self.hints(), *self._looking()]
        always = () if panel and panel.typing else ("help", "palette") if size.width >= 100 else ("help",)
        blocks = [
            Block(layout.status, self.kept("status", (layout.status, banner), status)),
            Block(layout.side, side),
            Block(layout.footer, [self.footer(hints, always, size.width)]),
        ]
        if layout.map:
            blocks.append(Block(layout.map, self._map(layout.map)))
        if layout.log:
            hand = partial(self.presenter.hand, view, *layout.hand.size)
            divider = Region(layout.side.x - 1, layout.side.y, 1, layout.side.height)
            blocks += [
                Block(layout.hand, self.kept("hand", layout.hand, hand)),
                Block(layout.log, self.log_rows(*layout.log.size)),
                Block(divider, [(Span("┬", RULE),), *[(Span("│", RULE),)] * divider.height]),
            ]
        return blocks

    def _looking(self) -> list[Hint]:
        labels = {action.id: action.label for action in ACTIONS}
        return [(id, labels[id]) for id in (*_LOOKING, self.presenter.own_actions[0])]

    def _side(self, width: int, height: int) -> list[Row]:
        rows = self.prompt_rows(width, height)
        # Where there is height to spare, the inspector keeps still while the prompt grows and shrinks.
        rows += [BLANK] * (height - _INSPECTOR_ROWS - len(rows))
        room = height - len(rows)
        if room < 3:
            return rows
        if self.news_since is not None and self.hovered is None and self.wants_news():
            make = partial(self.presenter.news, self.view, self.news_since, width, room - 1)
            if news := self.kept("news", (self.news_since, width, room), make):
                return [*rows, rule("What has happened", width), *news]
        return rows + self._inspector(self.hovered or self.cursor, width, room)

    def _inspector(self, place: str, width: int, height: int) -> list[Row]:
        lens = self.lens()
        tint = lens.tints.get(place) if lens else None
        notes = [*([tint.note] if tint and tint.note else []), *self.about(place)]
        rows = [rule(self.presenter.names()[place][0], width, self.key_note("inspect", "more"))]
        rows += [row for note in notes for row in indented(note, width, WARNING if "!" in note else STRONG, 1)]
        return (rows + self.presenter.inspect(self.view, place, width, whole=False))[:height]

    def lens(self) -> Lens | None:
        if self._lens_name is None:
            return None
        if self._lens is None or self._lens[0] is not self.view:
            self._lens = self.view, self.presenter.lens(self._lens_name, self.resample(), self.seat)
        return self._lens[1]

    def _map(self, region: Region) -> list[Row]:
        window = self.camera.frame(Size(region.width, region.height - 1))
        lens = self.lens()
        marks = evolve(self.marks(), cursor=self.cursor, lens=lens)
        if lens:
            marks = evolve(marks, dim=False)
        title = (Span(lens.legend, STRONG),) if lens else self._map_title(region.width)
        return [rule(title, region.width), *self.camera.picture.rows(self.view.position, marks, window)]

    def _map_title(self, width: int) -> Row:
        """It names the nearest armies that are off the screen."""
        title: Row = (Span("Map", STRONG),)
        landmarks = self.presenter.landmarks(self.view)
        away = [(bearing, *mark) for mark in landmarks if (bearing := self.camera.bearing(mark[0]))]
        for (_, arrow), place, label, seat in sorted(away):
            span = Span(f"  {arrow} {label}", self.seat_ink(seat), f"place:{place}")
            if width_of((*title, span)) > width - 4:
                break
            title += (span,)
        return title

    # The cursor and the mouse.

    def look_at(self, *places: str) -> None:
        self.cursor, self.hovered = places[-1], None
        self.camera.want(places)

    def go_to(self, place: str) -> None:
        """The player has moved the cursor."""
        self.look_at(place)
        self.news_since = None

    def tap(self, place: str) -> None:
        self.go_to(place)

    def glance(self, place: str | None) -> None:
        self.hovered = place

    def settle(self) -> None:
        place = self.panel.place if self.panel else None
        if place and place != self._panel_place:
            self.look_at(place)
        self._panel_place = place

    def place_at(self, at: Offset) -> str | None:
        if self.layout is None or not self.layout.map.contains(*at) or at.y == self.layout.map.y:
            return None
        return self.camera.picture.place_at(at - self.layout.map.offset - Offset(0, 1) + self.camera.window.offset)

    def _click(self, target: str | None, at: Offset, right: bool, time: float) -> None:
        place = self.place_at(at)
        if target and target.startswith("place:"):
            self.go_to(target.removeprefix("place:"))
        elif place is None:
            super()._click(target, at, right, time)
        elif right:
            self.go_to(place)
            self.do_inspect()
        elif self.panel:
            self.go_to(place)
        else:
            self.tap(place)

    def hover(self, target: str | None, at: Offset) -> None:
        super().hover(target, at)
        self.glance(self.place_at(at))

    def wheel(self, at: Offset, by: Offset) -> None:
        if self.layout and self.layout.map.contains(*at):
            self.camera.pan(by * (8, 3))
        else:
            super().wheel(at, by)

    def drag(self, start: Offset, by: Offset) -> None:
        if self.layout and self.layout.map.contains(*start):
            self.camera.pan(-by)

    # Actions.

    def _step(self, way: str) -> None:
        if not self.panel:
            self.go_to(self.camera.picture.beside(self.cursor, way))

    def _pan(self, x: int, y: int) -> None:
        self.camera.pan(_PAN * (x, y))

    def _sheet(self, name: str) -> None:
        self.show(name, lambda: self.presenter.sheet(name, self.view, self.replay))

    def _toggle_lens(self, name: str) -> None:
        self._lens_name, self._lens = (None if self._lens_name == name else name), None

    do_up, do_down = partialmethod(_step, "up"), partialmethod(_step, "down")
    do_left, do_right = partialmethod(_step, "left"), partialmethod(_step, "right")
    do_pan_up, do_pan_down = partialmethod(_pan, 0, -1), partialmethod(_pan, 0, 1)
    do_pan_left, do_pan_right = partialmethod(_pan, -1, 0), partialmethod(_pan, 1, 0)
    do_forces, do_victory = partialmethod(_sheet, "forces"), partialmethod(_sheet, "victory")
    do_scenario, do_charts = partialmethod(_sheet, "scenario"), partialmethod(_sheet, "charts")
    do_threats = partialmethod(_toggle_lens, "threats")

    def can(self, action: str) -> bool:
        return action in self.presenter.own_actions or super().can(action)

    def perform(self, action: str) -> None:
        sheet, lens = self.presenter.own_actions
        {sheet: self._sheet, lens: self._toggle_lens}.get(action, super().perform)(action)

    def do_hand(self) -> None:
        self._sheet("hand")

    def show(self, action: str, make: Callable[[], Panel]) -> None:
        """Open an action's panel in place of any others. Its key closes it again."""
        again = self.panel is not None and self.panel.opened_by == action
        self.panels.clear()
        if not again:
            self.open(make())
            self.panels[-1].opened_by = action

    def step_back(self) -> bool:
        """Undo a way of looking, if one is on."""
        if self._whole_map:
            self.do_whole_map()
        elif self._lens_name:
            self._lens_name = None
        else:
            return False
        return True

    def do_home(self) -> None:
        self.go_to(self.presenter.focus(self.view, self.seat))

    def do_zoom(self) -> None:
        self.camera.want([self.cursor])
        self.camera.toggle_zoom()

    def do_whole_map(self) -> None:
        self.panels.clear()
        self._whole_map = not self._whole_map
        self.camera.want([self.cursor])
        self.own_zoom()

    def own_zoom(self) -> None:
        if self._whole_map:
            self.camera.step_back()
        else:
            self.camera.release()

    def do_inspect(self) -> None:
        place = self.hovered or self.cursor
        page = partial(self.presenter.inspect, self.view, place, whole=True)
        self.show("inspect", lambda: Reader(self.presenter.names()[place][0], {"": page}))

    def do_log(self) -> None:
        def make() -> Panel:
            items = log_rows.items(self.presenter.lines(self.view, 0), self.seat_ink)
            return Menu("Log", lambda: items, wide=True, inline=True, index=len(items))

        self.show("log", make)

    def do_find(self) -> None:
        self.show("find", lambda: Finder("Find a place", self._places_called))

    def _places_called(self, typed: str) -> Sequence[Item]:
        names = self.presenter.names()
        known = [(simplified(name), name, place) for place, each in names.items() for name in each]
        found = [entry for entry in known if typed in entry[0]]
        found.sort(key=lambda entry: (entry[0] != typed, entry[0].find(typed), entry[1] != names[entry[2]][0], entry))
        if not found:
            near = get_close_matches(typed, [entry[0] for entry in known])
            found = [entry for spelling in near for entry in known if entry[0] == spelling]
        items: dict[str, Item] = {}
        for _, name, place in found:
            usual = names[place][0]
            label = usual if name == usual else f"{usual} ({name})"
            items.setdefault(place, Item(label, partial(self.go_to, place), place=place))
        return list(items.values())

    def do_palette(self) -> None:
        def commands(typed: str) -> Sequence[Item]:
            offered = [action for action in ACTIONS if action.listed and self.can(action.id)]
            found = [action for action in offered if typed in simplified(action.label + action.about)]
            found.sort(key=lambda action: not simplified(action.label).startswith(typed))
            return [Item(each.about, partial(self._command, each.id), note=self.keys.shown(each.id)) for each in found]

        self.show("palette", lambda: Finder("Commands", commands, wide=True))

    def _command(self, action: str) -> None:
        self.panels.clear()
        self.act(action)

    def help_scopes(self) -> Sequence[str]:
        return self.scopes

    def do_help(self) -> None:
        keys = partial(keys_page, self.keys, self.help_scopes())
        self.show(
            "help",
            lambda: help_panel(self.manual, self.topic(), keys, self.presenter.legend, GAMES[self.view.game].credit),
        )

    def do_manual(self) -> None:
        self.show("manual", lambda: manual_panel(self.manual, self.open))

    def do_report(self) -> None:
        path = write_report(self.replay(), self.path.with_suffix(".md"))
        self.open(Reader("Report", {"": partial(indented, f"The report is in {path}", ink=STRONG, by=0)}))

    def do_menu(self) -> None:
        self.terminal.leave()
