"""The prompts for choosing a card, and for choosing its use."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.games.kingdom.queries.press import WORTH_ASSAULTING, PressOdds, press_odds
from khgame.games.kingdom.screen.choices import ListPrompt
from khgame.games.kingdom.screen.scripts import PressOn
from khgame.games.kingdom.screen.wording import card_details, leader_text
from khgame.games.kingdom.view import PositionView
from khgame.games.kingdom.words import percent
from khgame.tui.kit.listing import Item, Listing
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import RULE, TEXT, Row, Span, clipped, indented
from khgame.tui.play.prompt import ENDLESS, PromptHost

#: The siege that is likeliest to end comes first, so that Enter carries it on.
_USES = ("press", "activate", "event", "junior", "sail", "envoy", "vassals", "pass")
#: The keys of a side's only siege. Several go by their names.
_WHOLE_PRESS, _STEP_BY_STEP = "1", "2"
#: With fewer rows than this for a card's text, the hand scrolls to make room.
_LEAST_TEXT = 4
#: The rows that it takes to show a card's text and the news as well.
_ROOM_FOR_BOTH = 18


class CardPrompt(ListPrompt):
    """The marked card shows its whole text, and lights the leaders that it can activate."""

    tall = True

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        game = host.resample()
        self._uses: dict[str, Sequence[Option]] = {}
        for id in decision.ids:
            after = game.clone()
            after.choose(id)
            if after.decision and after.decision.kind == "use":
                self._uses[id] = after.decision.options
        super().__init__(host, decision)
        position: PositionView = host.view.position
        #: Until the player turns to the cards, a short column leaves their text out, for what has happened.
        self._reading = (position.round, position.first) == (1, decision.seat)

    def act(self, action: str) -> bool:
        self._reading |= action in ("next", "previous")
        return super().act(action)

    def hover(self, index: int) -> None:
        self._reading = True
        super().hover(index)

    def mark(self, option: str) -> None:
        self._reading = True
        super().mark(option)

    def hints(self) -> list[Hint]:
        return [(id, "read" if id == "down" else words) for id, words in super().hints()]

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        content, id = self.host.view.content, option.argument
        event = any(use.id == "event" for use in self._uses.get(option.id, ()))
        note = f"{'event ' * event}{'✉' if content.cards[id].envoy else ' '}[{content.cards[id].ops}]"
        item = super().item(option, keys)
        return evolve(item, label=content.cards[id].name, note=note, details=card_details(content, id))

    def rows(self, width: int, height: int) -> list[Row]:
        """The whole hand comes before the marked card's text."""
        items, marked = self.listing.items, self.listing.marked
        lead = self._lead_rows(width)
        names = Listing([evolve(item, details=()) for item in items], self.listing.index).rows(width, ENDLESS)
        room = height - len(lead) - len(names) - 1
        if not self._reading and 0 <= room < _ROOM_FOR_BOTH:
            self.cut = False
            return [*lead, *names]
        if marked is None or room < _LEAST_TEXT or len(self.in_full(width)) <= height:
            return super().rows(width, height)
        text = [row for line in marked.details for row in indented(line, width, TEXT, 1)]
        self.cut = len(text) > room
        return [*lead, *names, (Span(" " + "·" * (width - 2), RULE),), *clipped(text, room)]

    def marks(self) -> Marks:
        at, position = self.listing.index, self.host.view.position
        if at is None or at >= len(self._options):
            return Marks()
        ready = {use.argument for use in self._uses.get(self._options[at].id, ()) if use.verb == "activate"}
        led = (space for space, here in position.stacks.items() if any(ready & {*stack.leaders} for stack in here))
        return Marks(lit=dict.fromkeys(led, ""))


class UsePrompt(ListPrompt):
    def __init__(self, host: PromptHost, decision: Decision) -> None:
        self._presses = [option for option in decision.options if option.verb == "press"]
        self._odds = {each.id: press_odds(host.resample(), each.id, each.argument) for each in self._presses}
        super().__init__(host, decision)

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        position: PositionView = self.host.view.position
        # The commanders of the strongest armies lead the list. Their juniors must not push the event out of sight.
        # Nor must the besieged, who could only sally.
        weight = {
            leader: (rank > 0 or stack.inside, -stack.strength)
            for stacks in position.stacks.values()
            for stack in stacks
            for rank, leader in enumerate(stack.leaders)
        }

        def order(option: Option) -> tuple[int, float]:
            if odds := self._odds.get(option.id):
                return _USES.index("press"), -odds.falls
            junior, strength = weight.get(option.argument, (False, 0)) if option.verb == "activate" else (False, 0)
            use = "junior" if junior else option.verb
            return _USES.index(use) if use in _USES else 0, strength

        return sorted(options, key=order)

    def name(self, option: Option) -> str | None:
        return None if self._presses == [option] else super().name(option)

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        if option.verb == "activate" and option.caption.place:
            # A row each, so that a crusade's six leaders leave room for the other uses.
            item, place = super().item(option, keys), self.host.place_name(option.caption.place)
            label = f"Activate {leader_text(self.host.view.content, option.argument)}"
            return evolve(item, label=label, details=(f"At {place}", *item.details))
        if option.verb != "press":
            return super().item(option, keys)
        item = super().item(option, iter([_WHOLE_PRESS]) if self._presses == [option] else keys)
        odds = self._odds[option.id]
        run = partial(self.host.answer, option.id, warning=option.caption.warning, then=PressOn(self.host.view.logged))
        label = f"{item.label}: it falls {percent(odds.falls)}" if odds else item.label
        other = [f"{_STEP_BY_STEP} presses it step by step"] * (self._presses == [option])
        details = *_plan_lines(odds), "Stops if he answers with a card", *item.details, "Losses as suggested", *other
        return evolve(item, label=label, run=run, details=details)

    def others(self, keys: Iterator[str]) -> list[Item]:
        stepwise = [
            Item(
                f"Press {self.host.place_name(option.argument)} step by step",
                partial(self.host.answer, option.id, warning=option.caption.warning),
                _STEP_BY_STEP if self._presses == [option] else "",
                details=("You are asked before Fortunes of War, and before the assault.",),
            )
            for option in self._presses
        ]
        return [*stepwise, *super().others(keys)]

    def hints(self) -> list[Hint]:
        return [*super().hints(), *[("back", "another card")] * (len(self.host.view.position.hand) > 1)]


def _plan_lines(odds: PressOdds | None) -> list[str]:
    """What a whole press does, and where its chance comes from."""
    lines = [f"Rolls Fortunes of War, then assaults if that has {percent(WORTH_ASSAULTING)} or more"]
    if odds and odds.falls:
        ways = (odds.stormed, "by assault"), (odds.falls - odds.stormed, "by surrender")
        lines.insert(0, "Falls " + ", ".join(f"{percent(chance)} {way}" for chance, way in ways if chance > 1e-9))
    return lines
