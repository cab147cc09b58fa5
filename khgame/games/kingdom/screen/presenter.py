"""Kingdom of Heaven's answers to what the scenes ask of a game."""

from collections.abc import Callable, Mapping, Sequence

from khgame.engine.decision import Decision
from khgame.engine.game import Game
from khgame.engine.record.replay import Replay
from khgame.engine.view import View
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.screen import guide, inspector, lenses, news, sheets, sides, status
from khgame.games.kingdom.screen.choices import (
    REPEATED,
    WINDOWS,
    CardPrompt,
    InterceptPrompt,
    ListPrompt,
    RepeatedPrompt,
    UsePrompt,
)
from khgame.games.kingdom.screen.march import MarchPrompt, Plan
from khgame.games.kingdom.screen.orders import Orders
from khgame.games.kingdom.screen.painter import Painter
from khgame.games.kingdom.screen.plates import army_sign
from khgame.games.kingdom.screen.selection import SelectionPrompt
from khgame.games.kingdom.view import PositionView, Selection
from khgame.tui.kit.marks import Lens
from khgame.tui.kit.panels import Panel
from khgame.tui.kit.theme import Theme
from khgame.tui.play.prompt import Prompt, PromptHost


class KingdomPresenter:
    secret = "card"
    own_actions = "cards", "provinces"
    decline = "pass"
    tallest_tray = 12

    legend = staticmethod(lenses.legend)
    colour = staticmethod(sides.colour)
    hand = staticmethod(status.hand)
    status = staticmethod(status.status)
    inspect = staticmethod(inspector.inspect)
    lines = staticmethod(news.lines)
    news = staticmethod(news.news)
    lesson = staticmethod(guide.lesson)

    def __init__(self, content: Content, theme: Theme) -> None:
        self._content = content
        self._theme = theme
        self._painters: dict[bool, Painter] = {}
        self._names = {
            id: (space.name, *space.other_names, space.drawing.label) for id, space in content.board.spaces.items()
        }
        self.heart = "tripoli" if "tripoli" in self._names else next(iter(self._names))
        self._orders = Orders()
        self._plan = Plan()
        self._keys: dict[tuple[str, str], dict[str, str]] = {}

    def picture(self, close: bool) -> Painter:
        if close not in self._painters:
            self._painters[close] = Painter(self._content, close, self._theme)
        return self._painters[close]

    def names(self) -> Mapping[str, Sequence[str]]:
        return self._names

    def action_at(self, view: View) -> str | None:
        position: PositionView = view.position
        return position.battle or (position.march.space if position.march else None)

    def focus(self, view: View, seat: str | None) -> str:
        position: PositionView = view.position
        armies = [
            (stack.side == seat, bool(stack.leaders), stack.strength, space)
            for space, stacks in position.stacks.items()
            for stack in stacks
        ]
        return self.action_at(view) or (max(armies)[-1] if armies else next(iter(self._names)))

    def landmarks(self, view: View) -> list[tuple[str, str, str]]:
        position: PositionView = view.position
        return [
            (space, f"{self._content.board.spaces[space].drawing.label} {army_sign(stack)}", stack.side)
            for space, stacks in position.stacks.items()
            for stack in stacks
            if stack.leaders and stack.units
        ]

    def sheet(self, name: str, view: View, replay: Callable[[], Replay]) -> Panel:
        if name == "victory":
            return sheets.victory(view, replay)
        others = {
            "hand": sheets.hand,
            "forces": sheets.forces,
            "scenario": sheets.scenario,
            "cards": sheets.cards,
            "charts": sheets.charts,
        }
        return others[name](view)

    def lens(self, name: str, game: Game, seat: str) -> Lens:
        return lenses.threat_lens(game, seat) if name == "threats" else lenses.province_lens(game)

    def prompt(self, host: PromptHost, decision: Decision) -> Prompt:
        if isinstance(sheet := decision.sheet, Selection):
            return SelectionPrompt(host, decision, sheet)
        if decision.kind == "march":
            return MarchPrompt(host, decision, self._plan)
        if decision.kind in REPEATED:
            return RepeatedPrompt(host, decision, self._keys.setdefault((decision.seat, decision.kind), {}))
        position: PositionView = host.view.position
        if decision.kind == "card" and (position.round, position.first) == (1, decision.seat):
            host.look_at(self.focus(host.view, decision.seat))
        if decision.kind == "intercept":
            return InterceptPrompt(host, decision, self._orders)
        return {"card": CardPrompt, "use": UsePrompt}.get(decision.kind, ListPrompt)(host, decision)

    def is_window(self, decision: Decision) -> bool:
        return decision.kind in WINDOWS

    def standing_order(self, decision: Decision, resample: Callable[[], Game]) -> str | None:
        return self._orders.answer(decision, resample)

    def orders(self, seat: str, view: View) -> Panel:
        return self._orders.panel(seat, view)

    def starts_turn(self, option: str) -> bool:
        return option.startswith("card:")
