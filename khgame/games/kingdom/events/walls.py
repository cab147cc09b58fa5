"""Effects on sieges and garrisons."""

from collections.abc import Sequence
from typing import Literal

from attrs import field

from khgame.engine.frozen import evolve, frozen
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import ENEMY, Amount, Count, Positive, ProvinceId
from khgame.games.kingdom.entries import Rolled, RolledEach
from khgame.games.kingdom.events.targets import ChooseTarget, Targeted
from khgame.games.kingdom.pieces import NOBODY
from khgame.games.kingdom.rolls import die_roll
from khgame.games.kingdom.rules.assault import change_resistance
from khgame.games.kingdom.rules.chances import chance_over
from khgame.games.kingdom.rules.holding import set_garrison, settle, surrender
from khgame.games.kingdom.rules.losses import Inflict, Settle, Where, force_at, roll_attrition
from khgame.games.kingdom.rules.siege import set_blockade
from khgame.games.kingdom.rules.stacks import outside, replaced
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import percent, province_list


@frozen
class OnSiege(Targeted):
    """Falls on the siege being pressed or, with `choose`, on any in which the player has that part."""

    choose: Literal["besieger", "besieged"] | None = field(default=None, kw_only=True)

    def applies(self, state: KingdomState, space: str) -> bool:
        return True

    def does(self) -> str:
        raise NotImplementedError

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        if self.choose is None:
            spaces = [state.pressed] if state.pressed and state.pressed in state.sieges else []
        else:
            besieger = side if self.choose == "besieger" else ENEMY[side]
            spaces = sorted(space for space, siege in state.sieges.items() if siege.besieger == besieger)
        return [space for space in spaces if self.applies(state, space)]

    def text(self, content: Content) -> str:
        lead = {
            None: "",
            "besieger": "Choose a stronghold that you besiege. ",
            "besieged": "Choose a stronghold of yours that is besieged. ",
        }
        return lead[self.choose] + self.does()


@frozen
class Resistance(OnSiege):
    tag = "resistance"
    by: Amount

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        change_resistance(state, target, self.by)

    def does(self) -> str:
        return f"Its resistance {'rises' if self.by > 0 else 'falls'} by {abs(self.by)}."


@frozen
class Tower(OnSiege):
    """Raises a siege tower or, with `burn`, burns one."""

    tag = "tower"
    by: Positive
    burn: bool = False

    def applies(self, state: KingdomState, space: str) -> bool:
        return not self.burn or state.sieges[space].tower

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        state.sieges = replaced(state.sieges, target, evolve(state.sieges[target], tower=not self.burn))
        change_resistance(state, target, self.by if self.burn else -self.by)

    def does(self) -> str:
        if self.burn:
            return f"If a siege tower stands there it burns, and resistance rises by {self.by}."
        return f"A siege tower is raised: resistance falls by {self.by}."


@frozen
class Blockade(OnSiege):
    """Makes a blockade, of a port too, or with `lift` breaks one."""

    tag = "blockade"
    lift: bool = False

    def applies(self, state: KingdomState, space: str) -> bool:
        return state.sieges[space].blockade == self.lift

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        set_blockade(state, target, not self.lift)

    def does(self) -> str:
        return "Any blockade of it is broken." if self.lift else "It is blockaded, even if it is a port."


@frozen
class Treachery(OnSiege):
    tag = "treachery"
    plus: Amount = 0

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        factor = state.sieges[target].resistance
        success = chance_over(factor, self.plus)
        odds = Odds({"success": success}, (die_roll("event", side, target, factor, (("", self.plus),)),))
        label = f"{state.content.place(target)}: {percent(success)}"
        return Caption(label, (f"Resistance {factor}",), target, unsafe=not success, odds=(odds,))

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        siege, die = state.sieges[target], state.roll()
        opened = die + self.plus > siege.resistance
        modifiers = ((card, self.plus),) if self.plus else ()
        outcome = "a gate is opened" if opened else "the plot is found out"
        state.record(Rolled(side, card, outcome, (die,), modifiers, target, over=siege.resistance))
        if opened:
            surrender(state, siege.besieger, target, outside(state, siege.besieger, target))
            settle(state, target)

    def does(self) -> str:
        return f"Roll a die{f', {self.plus:+}' if self.plus else ''}: over its resistance, it surrenders."


@frozen
class Epidemic(OnSiege):
    tag = "epidemic"
    at_least: Positive = 5
    #: On one more die of this or over, it spreads to the units inside.
    spreads: Positive | None = None

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        besieger, within = state.sieges[target].besieger, state.inside.get(target, NOBODY).units
        losses = [self._roll(state, card, besieger, target, "outside")]
        if within and self.spreads is not None:
            die = state.roll()
            outcome = "it spreads inside the walls" if die >= self.spreads else "those inside are spared"
            state.record(Rolled(ENEMY[besieger], card, outcome, (die,), (), target, over=self.spreads - 1))
            if die >= self.spreads:
                losses.append(self._roll(state, card, ENEMY[besieger], target, "inside"))
        state.push(*losses, Settle(target))

    def _roll(self, state: KingdomState, card: str, side: str, space: str, where: Where) -> Inflict:
        entry = RolledEach(
            side, card, space, tuple(state.roll() for _ in force_at(state, side, space, where).units), self.at_least
        )
        state.record(entry)
        return Inflict(side, space, where, entry.steps, "epidemic")

    def does(self) -> str:
        text = f"The besiegers roll a die for each unit, and lose a step for each {self.at_least} or more."
        return text + f" On one more die of {self.spreads} or more, so do the units inside." * bool(self.spreads)


@frozen
class Hunger(OnSiege):
    tag = "hunger"
    whom: Literal["besiegers", "besieged"]
    plus: Count = 0

    def applies(self, state: KingdomState, space: str) -> bool:
        return self.whom == "besiegers" or bool(state.inside.get(space, NOBODY).units)

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        besieger, inside = state.sieges[target].besieger, self.whom == "besieged"
        units = (state.inside[target] if inside else outside(state, besieger, target)).units
        parts = ("units", len(units)), *([(card, self.plus)] * bool(self.plus))
        state.push(Settle(target))
        if inside:
            roll_attrition(state, ENEMY[besieger], target, "inside", parts, "starvation")
        else:
            roll_attrition(state, besieger, target, "outside", parts, "hunger")

    def does(self) -> str:
        who = "The besiegers" if self.whom == "besiegers" else "Any units inside"
        return f"{who} roll attrition on their number of units{f', {self.plus:+}' if self.plus else ''}."


@frozen
class Garrison(Targeted):
    """Fills Low Garrisons of one's own or, with `lower`, thins the enemy's full ones."""

    tag = "garrison"
    count: Positive = 1
    lower: bool = False
    provinces: tuple[ProvinceId, ...] = ()

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        content, holder = state.content, ENEMY[side] if self.lower else side
        return [
            space
            for space in sorted(content.castles - state.low if self.lower else content.castles & state.low)
            if state.holder.get(space) == holder
            and space not in state.sieges
            and space not in state.fixed_garrisons
            and (not self.provinces or content.board.spaces[space].province in self.provinces)
        ]

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        set_garrison(state, target, self.lower)
        if self.count > 1:
            state.push(ChooseTarget(side, card, evolve(self, count=self.count - 1)))

    def text(self, content: Content) -> str:
        castles = plural(self.count, f"unbesieged {'enemy' if self.lower else 'friendly'} castle")
        castles += f" in {province_list(content, self.provinces, 'or')}" if self.provinces else ""
        return f"Reduce {castles} to a Low Garrison." if self.lower else f"Fill the Low Garrison of {castles}."
