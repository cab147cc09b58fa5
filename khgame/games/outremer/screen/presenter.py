"""Outremer's presenter: its map, its sheets, its prompts and its log."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import groupby

from khgame.engine.decision import Decision
from khgame.engine.frozen import evolve
from khgame.engine.game import Game
from khgame.engine.log import Line
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.view import View
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.entries import Noted, Paid
from khgame.games.outremer.screen import board, chronicle_sheet, guide, inspector, prompts, sheets, signs, status
from khgame.games.outremer.view import PositionView
from khgame.tui.kit.marks import Lens, Tint
from khgame.tui.kit.theme import Theme
from khgame.tui.play.presenter import Board, Pane, Presenter, of_view
from khgame.tui.play.prompt import Prompt, PromptHost

_PROMPTS: Mapping[str, Callable[[PromptHost, Decision], Prompt]] = {
    "keep": prompts.KeepPrompt,
    "plan": prompts.PlanPrompt,
    **dict.fromkeys(("maneuver", "block", "ship"), prompts.BattlePrompt),
}
_ORDERS = {
    "pay": ("Paying", "always goods, spice, then coins"),
    "place-units": ("New units", "where the raid strikes"),
    "lose-units": ("Units given up", "from the safest city"),
}


def _raids(game: Game, seat: str) -> Lens:
    position: PositionView = game.view(None).position
    tints = {
        id: Tint("danger" if raid.margin < 0 else None, word=inspector.raid_figures(raid))
        for id, raid in position.raids.items()
    }
    return Lens("The next raid: power v defence" if tints else "No raid is coming to any state's city", tints)


class OutremerPresenter(Presenter):
    content: Content
    map_sizes = board.SIZES
    entries_a_line = 2
    standing_orders = _ORDERS

    map_title = staticmethod(status.cross)
    status = staticmethod(status.status)
    inspect = staticmethod(inspector.inspect)
    legend = staticmethod(sheets.legend)
    lesson = staticmethod(guide.lesson)
    closing_word = staticmethod(guide.closing_word)

    def __init__(self, rules: AnyRuleset, content: Content, theme: Theme) -> None:
        super().__init__(rules, content, theme)
        names = {id: (site.name,) for id, site in content.sites.items()}
        self.boards = [Board("The Levant", cache(partial(board.CityMap, content, self.letters)), names, content.homs)]
        self.panes = [Pane(partial(status.states, self.letters), lambda view: len(content.seats) + 1)]
        self.lenses = {"threats": _raids}
        made = {
            "hand": sheets.hand,
            "forces": sheets.states,
            "victory": sheets.victory,
            "scenario": sheets.scenario,
            "charts": sheets.charts,
            "market": sheets.market,
            "tracks": sheets.tracks,
            "chronicle": chronicle_sheet.chronicle,
        }
        self.sheets = {id: of_view(make) for id, make in made.items()}

    def colour(self, seat: str | None) -> str:
        return signs.colour(self.content, seat)

    def action_at(self, view: View) -> str | None:
        position: PositionView = view.position
        return position.battle.city if position.battle else None

    def focus(self, view: View, seat: str | None) -> str:
        own = [id for id, city in view.position.cities.items() if city.holder == seat]
        capital = self.content.capital(seat) if seat else self.content.homs
        return self.action_at(view) or (capital if capital in own or not own else own[0])

    def lines(self, view: View, since: int) -> list[Line]:
        """A deed that is done again is counted. Payments are only in the whole log."""
        told = (each.line(self.content) for each in view.entries(since) if not (since and isinstance(each, Paid)))
        runs = ((line, len(list(run))) for line, run in groupby(told))
        return [evolve(line, text=f"{line.text} (×{count})") if count > 1 else line for line, count in runs]

    def prompt(self, host: PromptHost, decision: Decision) -> Prompt:
        return _PROMPTS.get(decision.kind, prompts.ListPrompt)(host, decision)

    def starts_turn(self, option: str) -> bool:
        return option.startswith("order:")

    def aftermath(self, view: View) -> list[str]:
        return [each.what for each in view.entries(view.logged - 2) if isinstance(each, Noted) and each.kind == "story"]

    def result_sheets(self, view: View) -> dict[str, str]:
        label = "The epilogue" if chronicle_sheet.epilogue(view) else "The chronicle"
        return {"chronicle": label} if self.content.chronicle else {}
