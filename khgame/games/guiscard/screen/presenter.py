"""Guiscard's presenter: its two maps, its panels, its prompts and its log."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache, partial

from khgame.engine.decision import Decision
from khgame.engine.game import Game
from khgame.engine.log import Line
from khgame.engine.match_settings import StandingOrder
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.view import View
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.field import Field
from khgame.games.guiscard.content.men import mustered
from khgame.games.guiscard.content.terms import MOST_MEN
from khgame.games.guiscard.entries import FightBegan
from khgame.games.guiscard.queries import prospects
from khgame.games.guiscard.queries.standing_orders import DEFENDING
from khgame.games.guiscard.screen import campaign_prompts, fight_prompts, guide, inspector, log, sheets, signs, status
from khgame.games.guiscard.screen.country_map import CountryMap
from khgame.games.guiscard.screen.field_map import FieldMap
from khgame.games.guiscard.view import PositionView
from khgame.games.guiscard.words import on_field
from khgame.tui.kit.marks import Lens, Tint
from khgame.tui.kit.text import Row
from khgame.tui.kit.theme import Theme
from khgame.tui.play.presenter import Board, OrderChoice, Pane, Presenter, of_view
from khgame.tui.play.prompt import Prompt, PromptHost

_PROMPTS: Mapping[str, Callable[[PromptHost, Decision], Prompt]] = {
    **dict.fromkeys(("reorganise", "ransom", "stores"), campaign_prompts.MusterPrompt),
    "detach": campaign_prompts.DetachPrompt,
    "march": campaign_prompts.MarchPrompt,
    "withdraw": campaign_prompts.WithdrawPrompt,
    **dict.fromkeys(("engage", "respond", "terms"), campaign_prompts.FightAheadPrompt),
    **dict.fromkeys(("set-up", "shoot", "move", "strike"), fight_prompts.PhasePrompt),
    **dict.fromkeys(("post", "move-man"), fight_prompts.ManPrompt),
}
_ORDERS = {
    "set-up": ("Fights", "always by the drill"),
    "step-forward": ("Stepping forward", "only onto a wall"),
    "shelter": ("An enemy at the walls", "stay inside"),
    "respond": ("Attacked in the field", "always fight"),
}


def _threats(game: Game, seat: str) -> Lens:
    marches = prospects.enemy_marches(game, seat).items()
    tints = {hex: Tint("peril", note=f"! {who} can reach here.") for hex, who in marches}
    tints |= dict.fromkeys(
        map(on_field, prospects.enemy_blows(game, seat)), Tint("peril", note="! An enemy can strike here.")
    )
    return Lens("Where the enemy can reach", tints)


class GuiscardPresenter(Presenter):
    content: Content
    tallest_tray = 9
    entries_a_line = 20
    standing_orders = _ORDERS

    status = staticmethod(status.status)
    lesson = staticmethod(guide.lesson)
    closing_word = staticmethod(guide.closing_word)

    def __init__(self, rules: AnyRuleset, content: Content, theme: Theme) -> None:
        super().__init__(rules, content, theme)
        self._field: Field | None = None
        self._sheet = "", 0
        #: Where on the map a fight is going on in this view, and was in the one before.
        self._fought_at: str | None = None
        self._left_off: str | None = None
        self._field_map = lru_cache(maxsize=4)(lambda field, close: FieldMap(content, field, close, theme))
        if skirmish := content.scenario.skirmish:
            men = sum(len(mustered(content.charts, each)) for each in (skirmish.attacker, skirmish.defender))
            self._country: list[Board] = []
            self._show_field(skirmish.sheet, content.field(skirmish.sheet, men > MOST_MEN, skirmish.works))
        else:
            names = {hex: tuple(dict.fromkeys((content.hex_name(hex), hex))) for hex in content.country.ground}
            home = content.scenario.places[next(iter(content.campaign.seats.values())).home].hex
            picture = cache(partial(CountryMap, content, self.letters, theme=theme))
            self.boards = self._country = [Board("Southern Italy", picture, names, home)]
        self.panes = [Pane(status.groups, lambda view: 2)]
        self.lenses = {"threats": _threats}
        self.sheets = {
            "forces": of_view(sheets.forces),
            "victory": of_view(sheets.victory),
            "scenario": of_view(sheets.scenario),
            "charts": of_view(sheets.charts),
        }

    def _show_field(self, sheet: str, field: Field) -> None:
        """A gate that breaks changes the field, but not the board, which keeps its camera."""
        before, self._field = self._field, field
        if before is None or self._sheet != (sheet, len(field.ground)):
            self._sheet = sheet, len(field.ground)
            names = {on_field(hex): (hex,) for hex in field.ground}
            title = self.content.scenario.sheets[sheet].title
            self.boards = [
                *self._country,
                Board(title, lambda close: self._field_map(self._field, close), names, on_field(field.middle)),
            ]

    def follow(self, view: View) -> None:
        self._left_off, self._fought_at = (
            self._fought_at,
            view.position.meeting if status.fighting(view.position) else None,
        )
        if fight := view.position.fight:
            field = self.content.field(
                fight.sheet, len(fight.fighters) > MOST_MEN, fight.works, frozenset(fight.broken)
            )
            self._show_field(fight.sheet, field)
        elif self._field:
            self._field, self.boards = None, self._country

    def colour(self, seat: str | None) -> str:
        return signs.colour(self.content, seat)

    def legend(self, width: int) -> list[Row]:
        return sheets.legend(self.content, width)

    def inspect(self, view: View, place: str, width: int, whole: bool) -> list[Row]:
        return inspector.inspect(view, place, self._field, width, whole)

    def action_at(self, view: View) -> str | None:
        """In a fight, the middle of the men at blows, or else of them all; and after it, where it was on the map."""
        position: PositionView = view.position
        if not ((fight := status.fighting(position)) and self._field):
            return position.meeting or self._left_off
        sides, distance = {man.hex: man.side for man in fight.fighters if man.hex}, self._field.grid.distance
        beside = self._field.beside
        hexes = [hex for hex, side in sides.items() if 1 - side in map(sides.get, beside[hex])] or list(sides)
        return on_field(
            min(hexes, key=lambda hex: sum(distance(hex, other) for other in hexes), default=self._field.middle)
        )

    def focus(self, view: View, seat: str | None) -> str:
        own = (each.hex for each in view.position.groups if each.seat == seat)
        return self.action_at(view) or next(own, self.boards[0].centre)

    def landmarks(self, view: View) -> list[tuple[str, str, str]]:
        position: PositionView = view.position
        leaders = [
            (each.hex, f"{each.name.removeprefix('The ').split()[0]} {len(each.men)}", each.seat)
            for each in position.groups
            if each.prestige
        ]
        fight = position.fight
        firsts = {man.side: man.hex for man in reversed(fight.fighters) if man.hex} if fight else {}
        return leaders + [
            (on_field(hex), fight.seats[side].title() or "Town", fight.seats[side])
            for side, hex in firsts.items()
            if fight
        ]

    def lines(self, view: View, since: int) -> list[Line]:
        return log.lines(view.entries(since), self.content, with_dice=since == 0)

    def order_choices(self, seat: str, view: View, given: Collection[StandingOrder]) -> list[OrderChoice]:
        limited = OrderChoice(StandingOrder(seat, "set-up", DEFENDING), _ORDERS["set-up"][0], "by drill in defence")
        return [limited, *super().order_choices(seat, view, given)]

    def prompt(self, host: PromptHost, decision: Decision) -> Prompt:
        return _PROMPTS.get(decision.kind, campaign_prompts.ListPrompt)(host, decision)

    def starts_turn(self, option: str) -> bool:
        return option in ("summon", "assault", "attack", "fight", "drill")

    def worth_watching(self, view: View) -> int | None:
        """The sides set up with no entry in the log, so this finds the last decision before the first round."""
        starts = [at for at, entry in enumerate(view.entries(), 1) if isinstance(entry, FightBegan)]
        return starts[-1] if starts else None
