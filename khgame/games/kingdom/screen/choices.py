"""The prompt for a list of choices, with this game's titles, keys and defaults, and the one for intercepting."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.queries.press import press_answer
from khgame.games.kingdom.queries.standing_orders import LET_PASS, WINDOWS, let_pass
from khgame.games.kingdom.screen.focus import surroundings
from khgame.games.kingdom.words import percent
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.play.prompt import DecisionPrompt, PromptHost

_MUSTERING = frozenset({"muster", "muster-at"})
#: In these phases the question is about one power, and the suggestion goes on through the rest.
_POWER_BY_POWER = frozenset({"replacements", "mustering"})
_TITLES = {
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
    "carry-out": "Event › BY HAND",
    "interceptors": "Intercept › UNITS",
}
#: The map stays on the marked choice, and does not try to show them all.
_LOCAL = frozenset({"use", "march"})
_DECLINING = frozenset({"decline", "done", "pool", "back", "refuse"})
#: A choice that comes and goes has the same digit whatever else is offered. The others there are typed by name.
_DIGITS = {
    "use": {"event": "3", "vassals": "4", "pass": "9"},
    "march": {"summon": "1", "besiege": "2", "attack": "3"},
    "defend": {"stand": "1", "withdraw": "2"},
    "retreat": {"withdraw": "2"},
    "carry-out": {"roll": "8", "take-back": "9"},
}
#: What a defender weighs, as the words for it and its name in the odds.
_DEFENCES = {"stand": ("win", "win"), "withdraw": ("it yields", "success")}
#: No answer to these is safe enough to leave under Enter, unless the rules suggest one.
_NO_DEFAULT = frozenset({"defend", "land", "retreat", "vassal", "vassal-to", "carry-out", "agree"})


def title(decision: Decision) -> str:
    return _TITLES.get(decision.kind, decision.kind.replace("-", " ").upper())


class ListPrompt(DecisionPrompt):
    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, decision, title(decision))
        places = [item.place for item in self.listing.items if item.place and item.run and not self._anywhere]
        if places and host.view.position.phase == "set-up" and not decision.place:
            # The game opens on its front, and the map stays where the player has put it.
            host.look_at(*surroundings(host.view, host.cursor))
        elif places and decision.kind not in _LOCAL:
            suggested = (each.caption.place for each in decision.options if each.id == decision.suggestion)
            host.look_at(*places, decision.place or next(suggested, None) or places[0])
        elif places and not decision.place:
            host.look_at(places[0])
        elif decision.kind in ("carry-out", "agree") and decision.place:
            host.look_at(decision.place)
        if host.view.position.phase in _POWER_BY_POWER and decision.kind in ("muster", "replace"):
            self.lead = [(text.replace("Suggested:", "Suggested, for every power:", 1), ink) for text, ink in self.lead]
        if decision.kind in _NO_DEFAULT and decision.suggestion is None:
            self.unmark()
        elif decision.kind == "assault":
            self.mark(press_answer(decision))

    @property
    def _anywhere(self) -> bool:
        """Every place can be chosen, so none is lit."""
        return self.decision.kind == "carry-out"

    def name(self, option: Option) -> str | None:
        """A leader or a power goes by his or its own name, wherever it may be."""
        content: Content = self.host.view.content
        if self.shortcut(option.id) is None:
            subject = content.leaders.get(option.argument) or content.powers.get(option.argument)
            # Many a power has the id of a place.
            if subject and option.caption.place != option.argument and subject.name[:1].isalpha():
                return subject.name
        return super().name(option)

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        digit = _DIGITS.get(self.decision.kind, {}).get(option.id)
        if self._anywhere and option.verb == "menu":
            digit = str(int(option.argument) + 1)
        item = super().item(option, iter([digit]) if digit else keys)
        if self.decision.kind == "defend" and option.id in _DEFENCES and not self._garrison_may_join():
            # Nothing is marked at first, and a short column has the details of one choice only.
            words, outcome = _DEFENCES[option.id]
            if chances := [odds.chances[outcome] for odds in option.caption.odds[:1] if outcome in odds.chances]:
                return evolve(item, label=f"{item.label}: {words} {percent(chances[0])}")
        return item

    def _garrison_may_join(self) -> bool:
        """Then no one figure is the chance of the battle."""
        return any(stack.inside for stack in self.host.view.position.stacks.get(self.decision.place, ()))

    def marks(self) -> Marks:
        """A place's initial is in its name already, and a digit before the place in question would read as its VP."""
        lit, here = {} if self._anywhere else super().marks().lit, self.decision.place
        return Marks(lit={place: "" if key.isalpha() or place == here else key for place, key in lit.items()})

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        if self.decision.kind != "muster":
            return options
        worth, suggested = self.host.view.content.worth, self.decision.suggestion
        return sorted(options, key=lambda each: (each.id != suggested, -worth.get(each.caption.place, -1)))

    def shortcut(self, option: str) -> str | None:
        if option == "agree" or (option == "done" and self.decision.kind == "carry-out"):
            return "yes"
        return "no" if option in _DECLINING or (option == "pass" and self.decision.kind in WINDOWS) else None

    def chore(self) -> Collection[str]:
        if self.decision.kind in WINDOWS:
            return ()
        return _MUSTERING if self.decision.kind in _MUSTERING else super().chore()


class InterceptPrompt(ListPrompt):
    scope = "intercept"

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, decision)
        self.listing.index = decision.ids.index("decline")

    def shortcut(self, option: str) -> str | None:
        """Yes is an answer only while there is one leader who could go."""
        return "yes" if option != "decline" and len(self.decision.ids) == 2 else super().shortcut(option)

    def name(self, option: Option) -> str | None:
        name = super().name(option)
        return None if name and self.host.keys.action(name[0].upper(), [self.scope]) else name

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        item = super().item(option, keys)
        # One key rolls with the usual force. Picking another is a choice of its own, below.
        return item if option.id == "decline" else evolve(item, run=partial(self.host.answer, option.id, "go"))

    def others(self, keys: Iterator[str]) -> list[Item]:
        host, leaders = self.host, self.host.view.content.leaders
        items = [Item("No, for the rest of this march", self._let_pass, host.keys.shown("never"), action="never")]
        for option in self.decision.options:
            if option.verb == "intercept":
                label = f"Pick who goes with {leaders[option.argument].name}"
                items.append(Item(label, partial(host.answer, option.id), next(keys)))
        return [*items, *super().others(keys)]

    def _let_pass(self) -> None:
        host, seat = self.host, self.decision.seat
        others = (order for order in host.orders(seat) if order.kind != LET_PASS)
        host.set_orders(seat, [*others, let_pass(seat, host.view.position)])
        self.host.answer("decline")

    def hints(self) -> list[Hint]:
        yes = [("yes", "intercept")] if len(self.decision.ids) == 2 else super().hints()
        return [*yes, ("no", "no"), ("never", "not this march"), ("orders", "standing orders")]
