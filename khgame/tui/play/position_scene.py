"""A position on the screen, with every way of looking at it. Playing and replaying both build on this."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from math import prod
from pathlib import Path
from typing import TYPE_CHECKING

from khgame.engine.game import Game
from khgame.engine.record.replay import Replay
from khgame.engine.view import View
from khgame.engine.wording import listed
from khgame.tui.kit.camera import Camera
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.geometry import Offset, Region, Size
from khgame.tui.kit.marks import Lens, Marks
from khgame.tui.kit.panels import Hint, Menu, Panel, Reader
from khgame.tui.kit.scene import Focus, Scene, Terminal
from khgame.tui.kit.text import BLANK, FAINT, KEY, RULE, STRONG, WARNING, Row, Span, indented, rule, sections
from khgame.tui.play import finders, log_rows
from khgame.tui.play.help import help_panel, keys_page, manual_panel
from khgame.tui.play.layout import Layout, arrange, side_by_side
from khgame.tui.play.manual import Manual
from khgame.tui.play.map_view import MapView
from khgame.tui.play.news import News
from khgame.tui.play.presenter import presenter_for

if TYPE_CHECKING:
    from khgame.review.findings import Review
    from khgame.review.reviewer import Reviewer
    from khgame.tui.review.panels import Progress

_LOOKING = ("find", "zoom", "next_map", "forces", "victory", "scenario", "log", "threats", "inspect")
_INSPECTOR_ROWS = 16
#: How many more entries than rows the log's pane reads, since a presenter may run several into one line.
_SPARE_ENTRIES = 8
_DIVIDER_TOP, _DIVIDER = (Span("┬", RULE),), (Span("│", RULE),)
_PAN = {"up": Offset(0, -4), "down": Offset(0, 4), "left": Offset(-15, 0), "right": Offset(15, 0)}


class PositionScene(Scene):
    def __init__(self, terminal: Terminal, view: View, seat: str) -> None:
        super().__init__(terminal)
        self.keys = terminal.keymap.for_game(view.game)
        self._view = view
        self.presenter = presenter = presenter_for(view.game, view.content, terminal.theme)
        presenter.follow(view)
        self.manual = Manual(view.game)
        self.map = MapView(presenter, presenter.focus(view, seat), self.go_to)
        self.layout: Layout | None = None
        #: The log entries after this many are news, which the inspector gives way to until the cursor moves.
        self.news_since: int | None = None
        self._panel_place: str | None = None
        self._news: tuple[View, int, News | None] | None = None
        self._kept: dict[str, tuple[View, Hashable, list[Row]]] = {}
        self._reviewing: Progress | None = None
        self.actions |= {"menu": terminal.leave, "report": self._report}
        self.add_panels(log=self._log, help=self._help, palette=partial(finders.palette, self))
        self.add_panels(manual=partial(manual_panel, self.manual, self.open))
        self.add_panels(**{name: partial(self._sheet, name) for name in presenter.sheets})
        if self.map:
            self._add_map_actions()

    @property
    def view(self) -> View:
        return self._view

    @view.setter
    def view(self, view: View) -> None:
        self._view = view
        self.presenter.follow(view)
        self.map.follow()

    def _add_map_actions(self) -> None:
        self.actions |= {"zoom": self.map.zoom, "whole_map": self._toggle_whole_map, "home": self.go_home}
        self.actions |= {f"pan_{way}": partial(self._pan, by) for way, by in _PAN.items()}
        self.actions |= {name: partial(self.map.toggle_lens, name) for name in self.presenter.lenses}
        self.add_panels(inspect=self._inspect, find=lambda: finders.places(self.presenter.names, self.go_to))
        if len(self.presenter.boards) > 1 or self.keys.shown("next_map"):
            self.actions["next_map"] = self.map.next_board

    def add_panels(self, **makers: Callable[[], Panel]) -> None:
        self.actions |= {action: partial(self.show, action, make) for action, make in makers.items()}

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

    def needs_map(self) -> bool:
        """Whether the map must keep its size, however much news there is."""
        return False

    def topic(self) -> str:
        return ""

    def about(self, place: str) -> list[str]:
        return []

    def help_scopes(self) -> Sequence[str]:
        return self.scopes

    # Drawing.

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
        arranged = partial(
            arrange,
            size,
            wide=bool(panel and panel.wide),
            whole_map=self.map.whole and not panel,
            pane_rows=max((pane.height(view) for pane in self.presenter.panes), default=0),
            tallest_tray=self.presenter.tallest_tray,
            map_sizes=self.presenter.map_sizes,
        )
        layout = arranged()

        def with_tray_for(news: News) -> Layout:
            return arranged(news_rows=news.least_height(layout.log.width) + 1, keep_map=self.needs_map())

        if panel:
            side, untold = self.panel_rows(panel, *layout.side.size), None
        else:
            side, untold = self._side(*layout.side.size, lambda news: with_tray_for(news).log.size)
        if untold and layout.log:
            layout = with_tray_for(untold)
        self.layout = layout
        banner = self.banner(layout.status.height > 1)
        status = partial(self.presenter.status, view, *layout.status.size, banner)
        hints = [*panel.hints(), ("back", "back")] if panel else self._with_looking(self.hints())
        always = () if panel and panel.typing else ("help", "palette") if size.width >= 100 else ("help",)
        blocks = [
            Block(layout.status, self.kept("status", (layout.status, banner), status)),
            Block(layout.side, side),
            Block(layout.footer, [self.footer(hints, always, size.width)]),
        ]
        if layout.map:
            blocks.append(Block(layout.map, self._map_rows(layout.map.size)))
        if layout.log:
            divider = Region(layout.side.x - 1, layout.side.y, 1, layout.side.height)
            blocks += self._tray(layout, untold)
            blocks.append(Block(divider, [_DIVIDER_TOP, *[_DIVIDER] * divider.height]))
        return blocks

    def _map_rows(self, size: Size) -> list[Row]:
        if self.map:
            return self.map.rows(self.view, self.marks(), self.lens(), size)
        rows = self.kept("summary", size, partial(self.presenter.summary, self.view, size.width - 2))
        return [rule(self.presenter.rules.title, size.width), *((Span(" "), *row) for row in rows)]

    def _tray(self, layout: Layout, news: News | None) -> list[Block]:
        """The panes, and the log or the news that had no room beside the map."""
        areas = side_by_side(layout.panes, len(self.presenter.panes))
        panes = [
            Block(area, self.kept(f"pane {index}", area, partial(pane.rows, self.view, *area.size)))
            for index, (pane, area) in enumerate(zip(self.presenter.panes, areas, strict=True))
            if area
        ]
        log = partial(self._log_rows, *layout.log.size)
        rows = self._news_rows(news, *layout.log.size) if news else self.kept("log", layout.log, log)
        return [*panes, Block(layout.log, rows)]

    def _log_rows(self, width: int, height: int) -> list[Row]:
        presenter, title = self.presenter, self._log_title("Log", width, height)
        lines = presenter.lines(self.view, self.view.logged - height * presenter.entries_a_line - _SPARE_ENTRIES)
        return title + log_rows.tail(lines, width, height - len(title), presenter.ink, height > 6, presenter.letters)

    def _log_title(self, title: str, width: int, height: int) -> list[Row]:
        """Under a map that keeps its size, there may be no row to spare for one."""
        return [] if height <= 2 and self.presenter.map_sizes else [rule(title, width, self.key_note("log", "all"))]

    def _with_looking(self, hints: list[Hint]) -> list[Hint]:
        own = (id for id in self.presenter.sheets if self.keys.actions[id].scope != "look")
        more = (id for id in (*_LOOKING, *own) if id in self.actions and id not in dict(hints))
        return [*hints, *((id, self.keys.actions[id].label) for id in more)]

    def news(self) -> News | None:
        view, since = self.view, self.news_since
        if since is None:
            return None
        if self._news is None or self._news[0] is not view or self._news[1] != since:
            news = self.presenter.news(view, self.presenter.recent(view, since))
            self._news = view, since, news and news.for_seat(view.seat)
        return self._news[2]

    def _news_rows(self, news: News, width: int, height: int) -> list[Row]:
        title = self._log_title("What has happened", width, height)
        make = partial(self.presenter.news_rows, news, width, height - len(title))
        return title + self.kept("news", (self.news_since, width, height), make)

    def _side(self, width: int, height: int, tray: Callable[[News], Size]) -> tuple[list[Row], News | None]:
        """The side column, and the news if that does not fit there and has more room in the tray."""
        rows = self.prompt_rows(width, height)
        # Where there is height to spare, the inspector keeps still while the prompt grows and shrinks.
        rows += [BLANK] * (height - _INSPECTOR_ROWS - len(rows))
        room, news = height - len(rows), self.news() if self.wants_news() else None
        if news and room > 3 and (room > news.least_height(width) or room * width > prod(tray(news))):
            if not self.map.hovered:
                return rows + self._news_rows(news, width, room), None
            news = None
        if room >= 3 and self.map:
            rows += self._inspector(self.map.hovered or self.cursor, width, room)
        return rows, news

    def _inspector(self, place: str, width: int, height: int) -> list[Row]:
        lens = self.lens()
        tint = lens.tints.get(place) if lens else None
        notes = [*([tint.note] if tint and tint.note else []), *self.about(place)]
        rows = [rule(self.presenter.names[place][0], width, self.key_note("inspect", "more"))]
        rows += [row for note in notes for row in indented(note, width, WARNING if note.startswith("!") else STRONG, 1)]
        return (rows + self.presenter.inspect(self.view, place, width, whole=False))[:height]

    def lens(self) -> Lens | None:
        return self.map.lens(self.view, self.resample, self.seat)

    # The cursor and the mouse.

    @property
    def cursor(self) -> str:
        return self.map.cursor

    @property
    def camera(self) -> Camera:
        return self.map.camera

    def focus(self) -> Sequence[Focus]:
        return self.panels[-1:] or [self.map]

    def look_at(self, *places: str) -> None:
        self.map.look_at(*places)

    def go_to(self, place: str) -> None:
        """The player has moved the cursor."""
        self.look_at(place)
        self.news_since = None

    def go_home(self) -> None:
        self.go_to(self.presenter.focus(self.view, self.seat))

    def tap(self, place: str) -> None:
        self.go_to(place)

    def glance(self, place: str | None) -> None:
        self.map.hovered = place

    def settle(self) -> None:
        if self._reviewing not in self.panels:
            self.stop_reviewing()
        place = self.panel.place if self.panel else None
        if place and place != self._panel_place:
            self.look_at(place)
        self._panel_place = place

    def place_at(self, at: Offset) -> str | None:
        return self.map.place_at(self.layout.map, at) if self.layout else None

    def _on_map(self, at: Offset) -> bool:
        return bool(self.map and self.layout and self.layout.map.contains(*at))

    def _click(self, target: str | None, at: Offset, right: bool, time: float) -> None:
        place = self.place_at(at)
        if target and target.startswith("place:"):
            self.go_to(target.removeprefix("place:"))
        elif place is None:
            super()._click(target, at, right, time)
        elif right:
            self.go_to(place)
            self.actions["inspect"]()
        elif self.panel:
            self.go_to(place)
        else:
            self.tap(place)

    def hover(self, target: str | None, at: Offset) -> None:
        super().hover(target, at)
        self.glance(self.place_at(at))

    def wheel(self, at: Offset, by: Offset) -> None:
        if self._on_map(at):
            self._pan(by * (8, 3))
        else:
            super().wheel(at, by)

    def drag(self, start: Offset, by: Offset) -> None:
        if self._on_map(start):
            self._pan(-by)

    # Actions.

    def show(self, action: str, make: Callable[[], Panel]) -> None:
        """Open an action's panel in place of any others. Its key closes it again."""
        again = self.panel is not None and self.panel.opened_by == action
        self.panels.clear()
        if not again:
            self.open(make())
            self.panels[-1].opened_by = action

    def _pan(self, by: Offset) -> None:
        self.camera.pan(by)

    def _toggle_whole_map(self) -> None:
        self.panels.clear()
        self.map.toggle_whole()

    def _sheet(self, name: str) -> Panel:
        sheet = self.presenter.sheets[name](self.view, self.replay)
        if name == "scenario" and isinstance(sheet, Reader):
            from khgame.tui.review.panels import advice

            more = {"Advice": advice(self.view), "Errata": self.presenter.rules.describe_errata(self.view.content)}
            for title in filter(more.get, more):
                sheet.add_page(title, partial(sections, more[title]))
        return sheet

    def _inspect(self) -> Panel:
        place = self.map.hovered or self.cursor
        page = partial(self.presenter.inspect, self.view, place, whole=True)
        return Reader(self.presenter.names[place][0], {"": page})

    def _log(self) -> Panel:
        items = log_rows.items(self.presenter.lines(self.view, 0), self.presenter.ink, self.presenter.letters)
        return Menu("Log", lambda: items, wide=True, inline=True, index=len(items))

    def _help(self) -> Panel:
        keys = partial(keys_page, self.keys, self.help_scopes())
        legend = self.presenter.legend if self.map else None
        return help_panel(self.manual, self.topic(), keys, legend, self.presenter.rules.info.credit)

    def reviewer(self, replay: Replay, to_post: bool) -> "Reviewer":
        """One that is `to_post` looks into no secret that is still a secret."""
        from khgame.review.reviewer import local_reviewer

        return local_reviewer(replay, to_post)

    def with_review(self, replay: Replay, then: Callable[["Review"], object], to_post: bool = False) -> None:
        """At once if the review is kept, and else after making it, for as long as its panel stays open."""
        from khgame.tui.review.panels import Progress

        self.stop_reviewing()
        self.panels.clear()
        reviewer = self.reviewer(replay, to_post)
        if review := reviewer.kept():
            then(review)
        else:
            self._reviewing = Progress(self, reviewer, then)
            self.open(self._reviewing)

    def stop_reviewing(self) -> None:
        if self._reviewing:
            self._reviewing.stop()
            self._reviewing = None

    def close(self) -> None:
        self.stop_reviewing()

    def _report(self) -> None:
        from khgame.tui.review.report_files import write_report_beside

        def write(review: "Review") -> None:
            paths = listed(map(str, write_report_beside(replay, self.path, review)))
            self.open(Reader("Report", {"": partial(indented, f"The report is in {paths}", ink=STRONG, by=0)}))

        self.with_review(replay := self.replay(), write, to_post=True)
