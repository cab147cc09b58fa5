"""Norman Conquests' presenter: its map, panels, prompts and log."""

from collections.abc import Collection, Sequence
from functools import cache

from attrs import evolve

from khgame.engine.decision import Decision
from khgame.engine.log import Line
from khgame.engine.match_settings import StandingOrder
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.steps import verb
from khgame.engine.view import View
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.entries import Moved
from khgame.games.norman.queries.prospects import PossibleAttack
from khgame.games.norman.queries.standing_orders import OUT_OF_TURN
from khgame.games.norman.screen import guide, inspector, lenses, sheets, signs, status
from khgame.games.norman.screen.attacking import DeclarePrompt
from khgame.games.norman.screen.choices import ListPrompt, title
from khgame.games.norman.screen.lists import (
    AdvancePrompt,
    ContinuePrompt,
    DeployPrompt,
    FightPrompt,
    FirePrompt,
    RetreatPrompt,
    SeizePrompt,
)
from khgame.games.norman.screen.moving import FacePrompt, MovePrompt
from khgame.games.norman.screen.orders import OrdersPrompt
from khgame.games.norman.screen.painter import Painter
from khgame.games.norman.view import PositionView
from khgame.tui.hexmap.prompt import HexPrompt
from khgame.tui.kit.text import Row
from khgame.tui.kit.theme import Theme
from khgame.tui.play.presenter import Board, OrderChoice, Pane, Presenter, of_view
from khgame.tui.play.prompt import Prompt, PromptHost

_LISTS = {
    "advance": AdvancePrompt,
    "deploy": DeployPrompt,
    "choose-fight": FightPrompt,
    "fire": FirePrompt,
    "continue": ContinuePrompt,
    "seize": SeizePrompt,
}
#: What a standing order can answer, and how.
_ORDERS = {
    "sway": ("Battle Cry and Unsteady Troops", "always pass"),
    "seize": ("Seizing the turn", "always pass"),
    "negate": ("Negation", "always pass"),
    "retreat": ("Retreats", "as suggested"),
    "retreat-before-combat": ("Retreat before combat", "never"),
    "counter-charge": ("Counter-charges", "never"),
    "melt-away": ("Units that melt away", "as suggested"),
    "choose-fight": ("The order of fights", "as declared"),
    "face": ("Facing after a move", "as suggested"),
}


class NormanPresenter(Presenter):
    content: Content
    secret = "counter"
    tallest_tray = 6
    standing_orders = _ORDERS

    status = staticmethod(status.status)
    inspect = staticmethod(inspector.inspect)
    lesson = staticmethod(guide.lesson)
    closing_word = staticmethod(guide.closing_word)

    def __init__(self, rules: AnyRuleset, content: Content, theme: Theme) -> None:
        super().__init__(rules, content, theme)
        #: By unit, the attack for which the player has moved it in this Activation.
        self._intended: dict[str, PossibleAttack] = {}
        self.picture = cache(lambda close: Painter(content, close, theme))
        labels = content.scenario.map.labels
        names = {hex: (hex, *(each.name for each in labels if each.hex == hex)) for hex in content.field.grid.cells}
        centre = self._middle([piece.hex for piece in content.pieces.values() if piece.hex])
        self.boards = [Board("Map", self.picture, names, centre)]
        self.panes = [Pane(status.hand, lambda view: 2)]
        self.lenses = {"threats": lenses.threats, "command": lenses.command}
        self.sheets = {
            "hand": of_view(sheets.hand),
            "forces": of_view(sheets.forces),
            "victory": of_view(sheets.victory),
            "scenario": of_view(sheets.scenario),
            "counters": of_view(sheets.counters),
            "charts": of_view(sheets.charts),
        }

    def _middle(self, hexes: Sequence[str]) -> str:
        distance = self.content.field.grid.distance
        return min(hexes, key=lambda hex: sum(distance(hex, other) for other in hexes))

    def legend(self, width: int) -> list[Row]:
        return lenses.legend(self.content, self.theme, width)

    def colour(self, seat: str | None) -> str:
        return signs.colour(self.content, seat)

    def action_at(self, view: View) -> str | None:
        position: PositionView = view.position
        return next((hex for attack in position.attacks if (hex := position.units[attack.targets[0]].hex)), None)

    def focus(self, view: View, seat: str | None) -> str:
        position: PositionView = view.position
        placed = [unit for unit in position.units.values() if unit.hex]
        own = [unit.hex for unit in placed if unit.battle == position.active] or [
            unit.hex for unit in placed if unit.seat == seat
        ]
        return self.action_at(view) or (self._middle(own) if own else self.boards[0].centre)

    def landmarks(self, view: View) -> list[tuple[str, str, str]]:
        position: PositionView = view.position
        return [
            (each.hex, self.content.battles[id].name, each.seat) for id, each in position.leaders.items() if each.hex
        ]

    def lines(self, view: View, since: int) -> list[Line]:
        """A run of moves is one line."""
        lines: list[Line] = []
        moves: list[Moved] = []
        for entry in view.entries(since):
            line = entry.line(self.content)
            moves = [*moves, entry] if isinstance(entry, Moved) else []
            if len(moves) > 1:
                lines.pop()
                line = evolve(line, text=f"{moves[0].name} and {len(moves) - 1} more move")
            lines.append(line)
        return lines

    def order_choices(self, seat: str, view: View, given: Collection[StandingOrder]) -> list[OrderChoice]:
        limited = OrderChoice(StandingOrder(seat, "sway", OUT_OF_TURN), _ORDERS["sway"][0], "pass out of turn")
        return [limited, *super().order_choices(seat, view, given)]

    def prompt(self, host: PromptHost, decision: Decision) -> Prompt:
        lattice = self.picture(False).lattice
        if decision.kind in ("activate", "continue", "seize"):
            self._intended.clear()
        match decision.kind:
            case "orders":
                return OrdersPrompt(host, decision, lattice)
            case "move":
                return MovePrompt(host, decision, str(decision.sheet), self._intended)
            case "declare":
                return DeclarePrompt(host, decision, self._intended)
            case "face":
                return FacePrompt(host, decision, str(decision.sheet), lattice, self.theme)
            case "retreat" | "retreat-before-combat":
                return RetreatPrompt(host, decision, lattice)
            case "move-leader" | "standard" | "plant-standard" | "draw-back-to":
                return HexPrompt(host, decision, title(host, decision))
        return _LISTS.get(decision.kind, ListPrompt)(host, decision)

    def starts_turn(self, option: str) -> bool:
        return verb(option) == "battle"
