"""Knights of Justice's presenter: its map, panels, prompts and log."""

from collections.abc import Callable, Collection, Mapping
from functools import cache

from khgame.engine.decision import Decision
from khgame.engine.log import Line
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.view import View
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM
from khgame.games.malta.screen import batches, choices, guide, inspector, lenses, log, sheets, status
from khgame.games.malta.screen.counters import FAMILIES
from khgame.games.malta.screen.painter import Painter
from khgame.games.malta.view import PositionView
from khgame.tui.kit.text import Row
from khgame.tui.kit.theme import Theme
from khgame.tui.play.presenter import Board, Pane, Presenter, of_view
from khgame.tui.play.prompt import Prompt, PromptHost

_PROMPTS: Mapping[str, Callable[[PromptHost, Decision, batches.Intents], Prompt]] = {
    **dict.fromkeys(("site-guns", "land", "prepare", "move"), batches.MovesPrompt),
    "redeploy": batches.GarrisonsPrompt,
    **dict.fromkeys(("repair", "obstacles", "dig", "mine"), batches.WorksPrompt),
    **dict.fromkeys(("bombard", "fire"), batches.FirePrompt),
    **dict.fromkeys(("declare", "resolve"), batches.ShockPrompt),
    **dict.fromkeys(("site-gun", "redeploy-unit", "land-unit", "place-unit", "move-unit"), choices.SendPrompt),
    "track": choices.TrackPrompt,
    "next-hour": choices.NextHourPrompt,
}
_ORDERS = {
    "rebuild": ("Rebuilding", "always"),
    "lose": ("Lost steps", "weakest first"),
    "retreat": ("Retreats", "out of the enemy's zone"),
    "advance": ("Advances", "into a strongpoint"),
}


class MaltaPresenter(Presenter):
    content: Content
    tallest_tray = 8
    entries_a_line = 6
    brief_story = True
    standing_orders = _ORDERS

    status = staticmethod(status.status)
    inspect = staticmethod(inspector.inspect)
    lesson = staticmethod(guide.lesson)
    closing_word = staticmethod(guide.closing_word)

    def __init__(self, rules: AnyRuleset, content: Content, theme: Theme) -> None:
        super().__init__(rules, content, theme)
        self._intents: batches.Intents = {}
        harbour = content.harbour
        names = {hex: [content.hex_name(hex)] for hex in harbour.ground}
        forts = {content.strongpoint_name(id).upper(): self._middle(id) for id in harbour.hexes}
        for label in harbour.labels:
            names[forts.get(label.name, label.hex)].append(label.name.title() if label.name in forts else label.name)
        picture = cache(lambda close: Painter(content, close, theme))
        self.boards = [Board("Grand Harbour", picture, names, self._middle(content.scenario.objectives[0]))]
        self.panes = [Pane(status.camp, lambda view: 2)]
        self.lenses = {"threats": lenses.threats, "sight": lenses.sight}
        self.sheets = {
            "forces": of_view(sheets.forces),
            "victory": of_view(sheets.victory),
            "scenario": of_view(sheets.scenario),
            "charts": of_view(sheets.charts),
        }

    def _middle(self, strongpoint: str) -> str:
        hexes = sorted(self.content.harbour.hexes[strongpoint])
        return hexes[len(hexes) // 2]

    def colour(self, seat: str | None) -> str:
        return FAMILIES.get(seat or "", "neutral")

    def legend(self, width: int) -> list[Row]:
        return lenses.legend(self.content, self.theme, width)

    def _held(self, position: PositionView) -> list[str]:
        return [id for id, each in position.strongpoints.items() if each.holder == CHRISTIAN]

    def focus(self, view: View, seat: str | None) -> str:
        """The strongpoint that has most Muslims near it."""
        position: PositionView = view.position
        muslims, near = (
            {hex for hex, stack in position.stacks.items() if stack[0].seat == MUSLIM},
            self.content.harbour.near,
        )
        middles = map(self._middle, self._held(position))
        return max(middles, key=lambda hex: len(near(hex, 5) & muslims), default=self.boards[0].centre)

    def landmarks(self, view: View) -> list[tuple[str, str, str]]:
        return [(self._middle(id), self.content.strongpoint_name(id), CHRISTIAN) for id in self._held(view.position)]

    def theatre(self, view: View) -> Collection[str]:
        besiegers = (hex for hex, stack in view.position.stacks.items() if stack[0].seat == MUSLIM)
        return {hex for id in self.content.scenario.objectives for hex in self.content.harbour.hexes[id]}.union(
            besiegers
        )

    def story(self, view: View) -> list[Line]:
        return log.story(view.entries(0), self.content)

    def lines(self, view: View, since: int) -> list[Line]:
        return log.lately(view.entries(since), self.content)

    def prompt(self, host: PromptHost, decision: Decision) -> Prompt:
        return _PROMPTS.get(decision.kind, choices.ListPrompt)(host, decision, self._intents)

    def starts_turn(self, option: str) -> bool:
        return option in ("go-on", "end-week", "storm")
