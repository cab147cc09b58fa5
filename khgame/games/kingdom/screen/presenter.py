"""Kingdom of Heaven's map, panels, prompts and guide, as the shared screen asks for them."""

from functools import cache

from khgame.engine.decision import Decision
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.steps import verb
from khgame.engine.view import View
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.queries import briefing
from khgame.games.kingdom.screen import focus, guide, inspector, lenses, news, orders, sheets, status
from khgame.games.kingdom.screen.card_prompts import CardPrompt, UsePrompt
from khgame.games.kingdom.screen.choices import InterceptPrompt, ListPrompt
from khgame.games.kingdom.screen.march import MarchPrompt, Plan
from khgame.games.kingdom.screen.painter import Painter
from khgame.games.kingdom.screen.plates import army_sign
from khgame.games.kingdom.screen.selection import SelectionPrompt
from khgame.games.kingdom.view import PositionView, Selection
from khgame.tui.kit.theme import Theme
from khgame.tui.play.presenter import Board, Pane, Presenter, of_view
from khgame.tui.play.prompt import Prompt, PromptHost


class KingdomPresenter(Presenter):
    secret = "card"
    standing_orders = orders.CHORES

    legend = staticmethod(lenses.legend)
    status = staticmethod(status.status)
    inspect = staticmethod(inspector.inspect)
    lines = staticmethod(news.lines)
    story = staticmethod(news.story)
    news = staticmethod(news.news)
    lesson = staticmethod(guide.lesson)
    closing_word = staticmethod(guide.closing_word)
    action_at = staticmethod(focus.action_at)
    focus = staticmethod(focus.focus)
    order_choices = staticmethod(orders.choices)

    def __init__(self, rules: AnyRuleset, content: Content, theme: Theme) -> None:
        super().__init__(rules, content, theme)
        self._content = content
        self._plan = Plan()
        self.picture = cache(lambda close: Painter(content, close, theme))
        names = {
            id: (space.name, *space.other_names, space.drawing.label) for id, space in content.board.spaces.items()
        }
        self.boards = [Board("Map", self.picture, names, "tripoli" if "tripoli" in names else next(iter(names)))]
        self.panes = [Pane(status.hand, lambda view: 3 if view.seat else 1)]
        self.lenses = {"threats": lenses.threat_lens, "provinces": lambda game, _: lenses.province_lens(game)}
        self.sheets = {
            "victory": sheets.victory,
            "hand": of_view(sheets.hand),
            "forces": of_view(sheets.forces),
            "scenario": of_view(sheets.scenario),
            "cards": of_view(sheets.cards),
            "charts": of_view(sheets.charts),
        }

    def landmarks(self, view: View) -> list[tuple[str, str, str]]:
        position: PositionView = view.position
        return [
            (space, f"{self._content.board.spaces[space].drawing.label} {army_sign(stack)}", stack.side)
            for space, stacks in position.stacks.items()
            for stack in stacks
            if stack.leaders and stack.units
        ]

    def prompt(self, host: PromptHost, decision: Decision) -> Prompt:
        if isinstance(sheet := decision.sheet, Selection):
            return SelectionPrompt(host, decision, sheet)
        if decision.kind == "march":
            return MarchPrompt(host, decision, self._plan)
        position: PositionView = host.view.position
        if decision.kind == "card" and (position.round, position.first) == (1, decision.seat):
            host.look_at(*focus.surroundings(host.view, self.focus(host.view, decision.seat)))
        prompts = {"card": CardPrompt, "use": UsePrompt, "intercept": InterceptPrompt}
        return prompts.get(decision.kind, ListPrompt)(host, decision)

    def aftermath(self, view: View) -> list[str]:
        return briefing.deciding_conditions(self._content, view.result.reason) if view.result else []

    def starts_turn(self, option: str) -> bool:
        return verb(option) == "card"
