"""The prompts for single choices: where one unit goes, whether to storm, and whether to go on."""

from collections.abc import Iterator, Sequence
from functools import partial

from khgame.engine.decision import Decision, Option
from khgame.engine.frozen import evolve
from khgame.engine.wording import listed
from khgame.games.malta.entries import storm_toll
from khgame.games.malta.queries import proposals, prospects
from khgame.games.malta.screen import scripts
from khgame.games.malta.screen.batches import Intents, intent_of, title
from khgame.games.malta.words import DAWN, DUSK, clock
from khgame.tui.hexmap.prompt import HexPrompt
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import FAINT, GOOD, STRONG
from khgame.tui.play.prompt import DIGITS, DecisionPrompt, Prompt, PromptHost, paragraphs


class SendPrompt(HexPrompt):
    """The cursor starts on the hex that the proposal had for this unit. A gun shows what it would see."""

    def __init__(self, host: PromptHost, decision: Decision, intents: Intents) -> None:
        self._game = host.resample()
        super().__init__(host, decision, title(decision))
        proposed = proposals.destination(self._game, intent_of(intents, decision.seat, host))
        self.point(proposed or self.at)
        host.look_at(*filter(None, (decision.place, self.at)))

    def _seen(self) -> dict[str, list[str]]:
        return prospects.sight_from(self._game, self.at) if self.decision.kind == "site-gun" else {}

    def here(self, option: Option) -> Item:
        item = super().here(option)
        if self.decision.kind != "site-gun":
            return item
        seen = listed(map(self.host.view.content.hex_name, self._seen()))
        return evolve(item, details=(f"It sees {seen}." if self._seen() else "! It sees nothing to fire at.",))

    def marks(self) -> Marks:
        seen = self._seen()
        lines = tuple(hex for line in seen.values() for hex in line)
        return evolve(super().marks(), covered=frozenset(seen), route=lines)


class TrackPrompt(Prompt):
    """The week's great question. Nothing lies under Enter, so that it is not answered by habit."""

    def __init__(self, host: PromptHost, decision: Decision, intents: Intents) -> None:
        self._intents, self._seat, game = intents, decision.seat, host.resample()
        content, keys, items = host.view.content, iter(DIGITS), []
        for targets in proposals.stormable(game)[: len(DIGITS) // 2]:
            names, told = proposals.names(game.state, targets), tuple(proposals.verdict(game, id) for id in targets)
            place = min(content.harbour.hexes[targets[0]])
            for when, hour in (("at dawn", DAWN), ("by night", DUSK)):
                run = partial(self._storm, targets, "storm", "day:1", f"hour:{hour}")
                night = (f"From {clock(hour)}: zones hold nobody, fire reaches one hex, and shock is weaker.",)
                items.append(
                    Item(f"{names} {when}", run, next(keys), details=night if hour == DUSK else told, place=place)
                )
        items.append(Item("At another time…", partial(self._storm, (), "storm"), next(keys)))
        ending = decision.options[0].caption
        end = partial(host.answer, decision.ids[0], warning=ending.warning)
        items.insert(0, Item(ending.label, end, host.keys.shown("no"), action="no"))
        advised = proposals.advised(game)
        advice = (
            f"Your captains would storm {proposals.names(game.state, advised)}."
            if advised
            else "Your captains would wait."
        )
        super().__init__(
            host, title(decision), [(decision.prompt, STRONG), (advice, GOOD if advised else FAINT)], items, None
        )

    def _storm(self, targets: tuple[str, ...], *options: str) -> None:
        intent = intent_of(self._intents, self._seat, self.host)
        self._intents[self._seat] = evolve(intent, targets=targets)
        self.host.answer(*options)

    def mark(self, option: str) -> None:
        self.mark_index(min(option == "storm", len(self.listing.items) - 1))

    def marks(self) -> Marks:
        return Marks()


class ListPrompt(DecisionPrompt):
    def __init__(self, host: PromptHost, decision: Decision, intents: Intents) -> None:
        self.intent = intent_of(intents, decision.seat, host)
        super().__init__(host, decision, title(decision))

    def name(self, option: Option) -> None:
        return None

    def shortcut(self, option: str) -> str | None:
        return "no" if option == "done" else None


class NextHourPrompt(ListPrompt):
    """An hour with a price has no key that is also pressed for chores."""

    def __init__(self, host: PromptHost, decision: Decision, intents: Intents) -> None:
        super().__init__(host, decision, intents)
        game = host.resample()
        told = [proposals.verdict(game, id) for id in proposals.targets(game, self.intent)]
        self.lead = [*self.lead, *paragraphs([*told, f"{storm_toll(game.state.log, game.content)}."])]
        if host.view.position.price or not self._has_target():
            self.unmark()

    def _has_target(self) -> bool:
        """Not once all that he set out to storm has fallen."""
        held = self.host.view.position.strongpoints
        return not self.intent.targets or any(held[id].holder != self.decision.seat for id in self.intent.targets)

    def shortcut(self, option: str) -> str | None:
        return "no" if option == "end-week" else None if self.host.view.position.price else "yes"

    def _fight_on(self) -> None:
        script = scripts.FightOn(self.host, self.intent)
        self.host.answer(script.choice(self.decision), warning=self.decision.options[0].caption.warning, then=script)

    def others(self, keys: Iterator[str]) -> list[Item]:
        item = Item("Fight on", self._fight_on, self.host.keys.shown("fight_on"), action="fight_on")
        return [] if self.host.view.position.price else [item]

    def hints(self) -> list[Hint]:
        keyed: Sequence[Hint] = [("yes", "go on"), ("fight_on", "fight on")] * (not self.host.view.position.price)
        return [*keyed, ("no", "end the storm")]
