"""Laying a siege, and pressing it."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption, argument
from khgame.games.kingdom.content.charts import Fortune
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Noted, Rolled, SiegeEventPlayed
from khgame.games.kingdom.pieces import NOBODY
from khgame.games.kingdom.rolls import die_roll
from khgame.games.kingdom.rules import bonuses, hands
from khgame.games.kingdom.rules.assault import Assault, change_resistance
from khgame.games.kingdom.rules.chances import chance
from khgame.games.kingdom.rules.forage import forage_value
from khgame.games.kingdom.rules.holding import settle, surrender
from khgame.games.kingdom.rules.losses import Settle, after_suggested_losses, attrition_results, roll_attrition
from khgame.games.kingdom.rules.preview import Preview
from khgame.games.kingdom.rules.resistance import resistance
from khgame.games.kingdom.rules.stacks import outside, replaced
from khgame.games.kingdom.rules.steps import Automatic, Question
from khgame.games.kingdom.state import KingdomState, March, Siege
from khgame.games.kingdom.words import percent


def units_to_besiege(state: KingdomState, space: str) -> int:
    """At least two units, and at least half as many as are inside."""
    return max(state.content.house.units_to_besiege, (len(state.inside.get(space, NOBODY).units) + 1) // 2)


def may_besiege(state: KingdomState, march: March) -> bool:
    present = len(march.force.units) + len(outside(state, march.side, march.space).units)
    return present >= units_to_besiege(state, march.space)


def lay_siege(state: KingdomState, side: str, space: str) -> None:
    factor = resistance(state, space)
    state.sieges = replaced(state.sieges, space, Siege(side, factor))
    state.record(Noted("siege", side, space, factor))


def blockade_number(state: KingdomState, space: str, besieging_units: int) -> int:
    """What the blockade roll must not exceed. A port is blockaded only through a card."""
    if state.content.board.spaces[space].port:
        return 0
    return besieging_units - len(state.inside.get(space, NOBODY).units)


def blockade_preview(state: KingdomState, side: str, space: str, march: March | None = None) -> Preview:
    """For those at the walls, with a marching force that will forage first."""
    if state.content.board.spaces[space].port:
        return Preview(("A port is blockaded only through a card",))
    present, foragers = len(outside(state, side, space).units), march.force.units if march else ()
    results = attrition_results(state, forage_value(state, march)) if march else [0]
    left = [present + len(after_suggested_losses(foragers, steps)) for steps in results]
    success = sum(chance(blockade_number(state, space, units)) for units in left) / len(left)
    # Its owner may take each step from another unit, and so lose more units than the suggestion would.
    counts = range(present + max(len(foragers) - max(results), 0), present + len(foragers) + 1)
    foretold = tuple(die_roll("blockade", side, space, blockade_number(state, space, units)) for units in counts)
    line = f"Blockade: {percent(success)}" + ", less if foraging costs a unit" * (len(counts) > 1 and success > 0)
    return Preview((line,), (Odds({"success": success}, foretold),))


def set_blockade(state: KingdomState, space: str, holds: bool) -> None:
    siege = state.sieges[space]
    state.sieges = replaced(state.sieges, space, evolve(siege, blockade=holds))
    state.record(Noted("blockade" if holds else "blockade-broken", siege.besieger, space))


def may_try_blockade(state: KingdomState, space: str) -> bool:
    """It is tried as the siege is laid, and again only with more units than at the last try."""
    siege = state.sieges.get(space)
    if siege is None or siege.blockade:
        return False
    return len(outside(state, siege.besieger, space).units) > siege.tried_with


@frozen
class Blockade(Automatic):
    tag = "blockade"

    space: str

    def run(self, state: KingdomState) -> None:
        if not may_try_blockade(state, self.space):
            return
        siege, holds = state.sieges[self.space], False
        units = len(outside(state, siege.besieger, self.space).units)
        needed = blockade_number(state, self.space, units)
        if needed > 0:
            die = state.roll()
            holds = die <= needed
            outcome = "it holds" if holds else "it fails"
            state.record(Rolled(siege.besieger, "Blockade", outcome, (die,), (), self.space, at_most=needed))
        state.sieges = replaced(state.sieges, self.space, evolve(siege, blockade=holds, tried_with=units))


def sieges_of(state: KingdomState, side: str) -> list[str]:
    """The sieges that `side` may press."""
    if not state.sieges or bonuses.forbidden(state, side, "attacking"):
        return []
    return sorted([space for space, siege in state.sieges.items() if siege.besieger == side])


def press(state: KingdomState, side: str, space: str, ops: int, siege_event: str | None) -> None:
    state.pressed = space
    state.push(
        SiegeAnswer(ENEMY[side]),
        FortunesOfWar(side, space),
        Starvation(space, ops),
        Assault(side, space, ops),
    )
    if siege_event is not None and state.content.siege_events[siege_event].by == "besieger":
        state.push(SiegeEventStep(side, siege_event))
    state.push(Blockade(space))


@frozen
class SiegeEventStep(Automatic):
    tag = "siege-event"
    side: str
    event: str

    def run(self, state: KingdomState) -> None:
        assert state.pressed is not None
        event = state.content.siege_events[self.event]
        state.record(SiegeEventPlayed(self.side, state.pressed, self.event))
        hands.resolve(state, self.side, event.name, event.effects)


@frozen
class SiegeAnswer(hands.Window):
    tag = "siege-card"
    topic = "Sieges"
    timing = "siege"

    def is_open(self, state: KingdomState) -> bool:
        return state.pressed in state.sieges

    def may_play(self, state: KingdomState, card: str) -> bool:
        event = state.content.siege_events[state.content.cards[card].siege]
        return all(effect.if_able or effect.possible(state, self.seat) for effect in event.effects)

    def play(self, state: KingdomState, card: str) -> None:
        hands.play(state, self.seat, card, "siege")
        state.push(SiegeEventStep(self.seat, state.content.cards[card].siege))

    def prompt(self, state: KingdomState) -> str:
        return f"Answer the siege of {state.content.place(self.place(state))} with a siege event?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        if option == "pass":
            return Caption("Play no card")
        id = argument(option)
        card = state.content.cards[id]
        event = state.content.siege_events[card.siege]
        return Caption(f"Play {card.name} [{card.ops}] for {event.name}", (event.text(state.content),), card=id)

    def place(self, state: KingdomState) -> str:
        return state.pressed or ""


def fortune_for(state: KingdomState, roll: int) -> Fortune:
    fortunes = state.content.house.fortunes
    return next((fortune for fortune in fortunes if roll <= fortune.up_to), fortunes[-1])


@frozen
class FortunesOfWar(Question):
    tag = "fortunes"
    topic = "Sieges"
    space: str

    def options(self, state: KingdomState) -> Sequence[str]:
        return ("roll", "skip") if self.space in state.sieges else ()

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice == "skip":
            return
        side, space = self.seat, self.space
        dice = state.roll(), state.roll()
        fortune, besiegers = fortune_for(state, sum(dice)), outside(state, side, space)
        state.record(Rolled(side, "Fortunes of War", fortune.name, dice, (), space))
        change_resistance(state, space, fortune.resistance)
        if fortune.surrender:
            surrender(state, side, space, besiegers)
            settle(state, space)
        elif fortune.fever:
            state.push(Settle(space))
            roll_attrition(state, side, space, "outside", (("units", len(besiegers.units)),), "camp fever")

    def prompt(self, state: KingdomState) -> str:
        return f"Roll the Fortunes of War at {state.content.place(self.space)}?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        if option == "skip":
            return Caption("Do not roll")
        rolled = [fortune_for(state, one + other) for one in range(1, 7) for other in range(1, 7)]
        lines = tuple(
            f"{percent(rolled.count(fortune) / 36)} {fortune.name}"
            + (f": resistance {fortune.resistance:+}" if fortune.resistance else "")
            for fortune in state.content.house.fortunes
        )
        chances = {fortune.name: rolled.count(fortune) / 36 for fortune in state.content.house.fortunes}
        return Caption(
            "Roll", lines, self.space, odds=(Odds(chances, (die_roll("fortunes", self.seat, self.space, 0),)),)
        )

    def details(self, state: KingdomState) -> tuple[str, ...]:
        return (f"Resistance {state.sieges[self.space].resistance}",)

    def place(self, state: KingdomState) -> str:
        return self.space


@frozen
class Starvation(Automatic):
    """Only if blockaded or overcrowded. It never takes the garrison's own steps."""

    tag = "starvation"
    space: str
    ops: int

    def run(self, state: KingdomState) -> None:
        siege = state.sieges.get(self.space)
        if siege is None:
            return
        units = len(state.inside.get(self.space, NOBODY).units)
        crowd = max(units - state.content.charts.starvation.units_fed, 0)
        if units and (siege.blockade or crowd):
            side = ENEMY[siege.besieger]
            parts = (
                ("units inside", units),
                ("OPs", self.ops),
                *bonuses.modifiers(state, side, "starvation"),
            )
            state.push(Settle(self.space))
            roll_attrition(state, side, self.space, "inside", parts, "starvation", shift=crowd)
