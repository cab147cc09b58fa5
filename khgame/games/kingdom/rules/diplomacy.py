"""Courting a power."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from khgame.engine.frozen import frozen
from khgame.engine.log import Modifiers, itemise, total
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import ENEMY, NEUTRAL, Side
from khgame.games.kingdom.entries import Noted, Rolled
from khgame.games.kingdom.rolls import die_roll
from khgame.games.kingdom.rules import bonuses, hands
from khgame.games.kingdom.rules.alignment import bloc, realign
from khgame.games.kingdom.rules.chances import chance
from khgame.games.kingdom.rules.steps import Question
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import percent


def diplomacy_value(state: KingdomState, side: str, power: str) -> int:
    return state.content.powers[power].diplomacy[cast(Side, side)]


def needs_advantage(state: KingdomState, side: str, power: str) -> bool:
    content = state.content
    began_against = content.powers[power].alignment == ENEMY[side]
    return began_against or diplomacy_value(state, side, power) <= content.house.hard_embassy


def why_no_embassy(state: KingdomState, side: str, power: str) -> str | None:
    if state.alignment[power] == side:
        return "It is already on your side"
    if f"{side}:{power}" in state.barred:
        return "You have attacked it"
    if f"{side}:{power}" in state.courted:
        return "You have courted it this year"
    if state.advantage != side and needs_advantage(state, side, power):
        return "You would need to hold the Diplomatic Advantage"
    for space, siege in state.sieges.items():
        if siege.besieger == side and state.owner[space] in bloc(state, power):
            return "You are besieging it"
    for rule in state.content.hooks["forbids_embassy"]:
        if reason := rule.forbids_embassy(state, side, power):
            return reason
    return None


def in_table(state: KingdomState, side: str) -> tuple[str, ...]:
    return _table(state.content, side)


@lru_cache(maxsize=64)
def _table(content: Content, side: str) -> tuple[str, ...]:
    return tuple([id for id, power in content.powers.items() if side in power.diplomacy])


def courtable(state: KingdomState, side: str) -> list[str]:
    return [power for power in in_table(state, side) if not why_no_embassy(state, side, power)]


def next_alignment(state: KingdomState, side: str, power: str) -> str:
    """One step toward `side`."""
    return side if state.alignment[power] == NEUTRAL else NEUTRAL


def embassy_modifiers(state: KingdomState, side: str, advantage: bool) -> Modifiers:
    spent = (("Diplomatic Advantage", -state.content.house.advantage_bonus),) if advantage else ()
    return spent + bonuses.modifiers(state, side, "embassy")


def embassy_chance(state: KingdomState, side: str, power: str, advantage: bool) -> float:
    return chance(diplomacy_value(state, side, power), embassy_modifiers(state, side, advantage))


def _embassy_odds(state: KingdomState, side: str, power: str, advantages: Sequence[bool], stage: str) -> Odds:
    """For each way of using the Advantage that is open. The chance is that of the first."""
    value = diplomacy_value(state, side, power)
    rolls = tuple(die_roll("diplomacy", side, None, value, embassy_modifiers(state, side, each)) for each in advantages)
    return Odds({"success": embassy_chance(state, side, power, advantages[0])}, rolls, stage=stage)


def embassy_caption(state: KingdomState, side: str, power: str) -> Caption:
    advantages = [option == "advantage" for option in Embassy(side, power).options(state)]
    lines = ["It would become neutral" if next_alignment(state, side, power) == NEUTRAL else "It would join you"]
    chances = [embassy_chance(state, side, power, each) for each in advantages]
    if advantages[0]:
        lines.append("You give up the Diplomatic Advantage")
    elif advantages[-1]:
        lines.append(f"{percent(chances[-1])} if you give up the Diplomatic Advantage")
    label = f"Court {state.content.powers[power].name}: {percent(chances[0])}"
    return Caption(
        label, tuple(lines), unsafe=not any(chances), odds=(_embassy_odds(state, side, power, advantages, "use"),)
    )


@frozen
class Embassy(Question):
    tag = "embassy"
    topic = "Diplomacy and neutrals"
    power: str

    def options(self, state: KingdomState) -> Sequence[str]:
        if needs_advantage(state, self.seat, self.power):
            return ("advantage",)
        return ("roll", "advantage") if state.advantage == self.seat else ("roll",)

    def answer(self, state: KingdomState, choice: str) -> None:
        hands.reveal(state)
        side, power = self.seat, self.power
        state.courted |= {f"{side}:{power}"}
        state.record(Noted("embassy", side, power=power))
        if choice == "advantage":
            state.advantage = None
            state.record(Noted("advantage-spent", side))
        modifiers = embassy_modifiers(state, side, choice == "advantage")
        die, value = state.roll(), diplomacy_value(state, side, power)
        won = die + total(modifiers) <= value
        state.record(Rolled(side, "Diplomacy", "succeeds" if won else "fails", (die,), modifiers, at_most=value))
        if won:
            realign(state, power, next_alignment(state, side, power))

    def prompt(self, state: KingdomState) -> str:
        return f"Give up the Diplomatic Advantage to court {state.content.powers[self.power].name}?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        advantage = option == "advantage"
        success = embassy_chance(state, self.seat, self.power, advantage)
        modifiers = embassy_modifiers(state, self.seat, advantage)
        lines = (f"Your roll: {itemise(modifiers)}",) if modifiers else ()
        label = f"{'Give it up' if advantage else 'Keep it'}, and roll: {percent(success)}"
        return Caption(
            label, lines, unsafe=not success, odds=(_embassy_odds(state, self.seat, self.power, [advantage], self.tag),)
        )
