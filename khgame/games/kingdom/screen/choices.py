"""The list prompt as this game dresses it: breadcrumbs, one-key answers, and the hand as cards."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.games.kingdom.queries.standing_orders import LET_PASS, WINDOWS, let_pass
from khgame.games.kingdom.screen.wording import card_details, card_note
from khgame.games.kingdom.view import PositionView
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.play.prompt import DecisionPrompt, PromptHost

_MUSTERING = frozenset({"muster", "muster-at"})
_CRUMBS = {
    "card": "CARD",
    "use": "Card › USE",
    "form-column": "Card › Leader › UNITS",
    "march": "Card › Leader › Units › MARCH",
    "regroup": "March › UNITS",
    "embark": "Card › Sail › UNITS",
    "land": "Card › Sail › Units › PORT",
    "vassal": "Card › Vassals › UNIT",
    "vassal-to": "Card › Vassals › Unit › WHERE",
    "take-loss": "LOSSES",
    "muster-at": "Muster › UNITS",
    "replace": "REPLACEMENTS",
    "quarter": "WINTER QUARTERS",
    "first": "INITIATIVE",
    "fortunes": "Siege › FORTUNES OF WAR",
    "assault": "Siege › ASSAULT",
    "low-garrison": "SET-UP",
    "strip-castle": "SET-UP",
    "deploy-piece": "PLACE A PIECE",
    "target": "Event › CHOOSE",
    "interceptors": "Intercept › UNITS",
}
#: The map stays on the marked choice, and does not step back to show them all.
_LOCAL = frozenset({"use", "march"})
_DECLINING = frozenset({"decline", "done", "pool"})
#: A siege under way comes first, so that Enter carries it on.
_USES = ("press", "activate", "event", "sail", "envoy", "vassals", "pass")


def breadcrumb(decision: Decision) -> str:
    return _CRUMBS.get(decision.kind, decision.kind.replace("-", " ").upper())


class ListPrompt(DecisionPrompt):
    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, decision, breadcrumb(decision))
        places = [item.place for item in self.listing.items if item.place and item.run]
        if places and decision.kind not in _LOCAL:
            suggested = (each.caption.place for each in decision.options if each.id == decision.suggestion)
            host.look_at(*places, decision.place or next(suggested, None) or places[0])
        elif places and not decision.place:
            host.look_at(places[0])
        if decision.kind == "defend":
            # No answer here is safe enough to leave under Enter.
            self.unmark()

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        if self.decision.kind != "muster":
            return options
        worth, suggested = self.host.view.content.worth, self.decision.suggestion
        return sorted(options, key=lambda each: (each.id != suggested, -worth.get(each.caption.place, -1)))

    def shortcut(self, option: str) -> str | None:
        return "no" if option in _DECLINING or (option == "pass" and self.decision.kind in WINDOWS) else None

    def chore(self) -> Collection[str]:
        if self.decision.kind in WINDOWS:
            return ()
        return _MUSTERING if self.decision.kind in _MUSTERING else super().chore()


class CardPrompt(ListPrompt):
    """The marked card shows its whole text, and lights the leaders that it can activate."""

    tall = True

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        game = host.resample()
        self._uses: dict[str, Sequence[str]] = {}
        for id in decision.ids:
            after = game.clone()
            after.choose(id)
            self._uses[id] = after.decision.ids if after.decision else ()
        super().__init__(host, decision)

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        content, id, uses = self.host.view.content, option.id.removeprefix("card:"), self._uses[option.id]
        note = f"{'event ' * ('event' in uses)}{card_note(content, id):>6}"
        item = super().item(option, keys)
        return evolve(item, label=content.cards[id].name, note=note, details=card_details(content, id))

    def marks(self) -> Marks:
        if self.listing.index is None:
            return Marks()
        position: PositionView = self.host.view.position
        uses = self._uses[self.decision.ids[self.listing.index]]
        return Marks(
            lit={
                space: ""
                for space, stacks in position.stacks.items()
                if any(f"activate:{leader}" in uses for stack in stacks for leader in stack.leaders)
            }
        )


class UsePrompt(ListPrompt):
    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        position: PositionView = self.host.view.position
        # The commanders of the strongest armies lead the list, and their juniors follow them all.
        weight = {
            leader: (rank > 0, -stack.strength)
            for stacks in position.stacks.values()
            for stack in stacks
            for rank, leader in enumerate(stack.leaders)
        }

        def order(option: Option) -> tuple[int, tuple[bool, int]]:
            use, _, target = option.id.partition(":")
            return _USES.index(use) if use in _USES else 0, weight.get(target, (False, 0))

        return sorted(options, key=order)

    def hints(self) -> list[Hint]:
        return [*super().hints(), ("back", "another card")]


class InterceptPrompt(ListPrompt):
    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, decision)
        self.listing.index = decision.ids.index("decline")

    def shortcut(self, option: str) -> str | None:
        return "yes" if option == self.decision.ids[0] else super().shortcut(option)

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        item = super().item(option, keys)
        # One key rolls with the usual force. Picking another is a choice of its own, below.
        return item if option.id == "decline" else evolve(item, run=partial(self.host.answer, option.id, "go"))

    def others(self, keys: Iterator[str]) -> list[Item]:
        host, leaders = self.host, self.host.view.content.leaders
        items = [Item("No, for the rest of this march", self._let_pass, host.keys.shown("never"), action="never")]
        for id in self.decision.ids:
            if id != "decline":
                label = f"Pick who goes with {leaders[id.removeprefix('intercept:')].name}"
                items.append(Item(label, partial(host.answer, id), next(keys)))
        return [*items, *super().others(keys)]

    def _let_pass(self) -> None:
        host, seat = self.host, self.decision.seat
        others = (order for order in host.orders(seat) if order.kind != LET_PASS)
        host.set_orders(seat, [*others, let_pass(seat, host.view.position)])
        self.host.answer("decline")

    def hints(self) -> list[Hint]:
        return [
            ("yes", "intercept"),
            ("no", "no"),
            ("never", "not this march"),
            ("orders", "standing orders"),
        ]
