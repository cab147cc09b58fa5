"""What a card may need before it is played, and what a side may need to win."""

from collections.abc import Iterable
from typing import Literal

from khgame.engine.frozen import evolve, frozen
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Condition
from khgame.games.kingdom.content.terms import (
    ENEMY,
    NEUTRAL,
    Alignment,
    CardId,
    Count,
    Faith,
    LeaderId,
    Points,
    Positive,
    PowerId,
    ProvinceId,
    Side,
    SpaceId,
)
from khgame.games.kingdom.pieces import NOBODY, Force, tally
from khgame.games.kingdom.rules.stacks import outside, stacks
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import leader_list, place_list, province_list

Whose = Literal["own", "enemy"]
_WHOSE = {"own": "your", "enemy": "the enemy"}


def _range(least: int | None, most: int | None) -> str:
    if most is None:
        return f"{least} or more"
    return f"{most} or fewer" if least is None else f"{least} to {most}"


@frozen
class Vp(Condition):
    tag = "vp"
    side: Side
    at_least: Points | None = None
    at_most: Points | None = None

    def holds(self, state: KingdomState, side: str) -> bool:
        # Half a point does not lift a side out of a band.
        vp = state.half_vp.get(self.side, 0) // 2
        return (self.at_least is None or vp >= self.at_least) and (self.at_most is None or vp <= self.at_most)

    def text(self, content: Content) -> str:
        return f"the {self.side.title()} player has {_range(self.at_least, self.at_most)} VP"


@frozen
class Holds(Condition):
    """An ally whose holdings score nothing does not count, nor does a stronghold that is shared."""

    tag = "holds"
    spaces: tuple[SpaceId, ...]
    #: With None, the player of the card.
    side: Side | None = None
    #: With None, all of them.
    at_least: Positive | None = None

    @property
    def wanted(self) -> int:
        return self.at_least or len(self.spaces)

    def holds(self, state: KingdomState, side: str) -> bool:
        held = [
            space
            for space in self.spaces
            if state.holder.get(space) == (self.side or side)
            and space not in state.shared
            and state.owner[space] not in state.unscored_powers
        ]
        return len(held) >= self.wanted

    def text(self, content: Content) -> str:
        return f"{f'the {self.side.title()} player holds' if self.side else 'you hold'} {self.places(content)}"

    def denial(self, content: Content) -> str:
        who = f"the {self.side.title()} player does" if self.side else "you do"
        return f"{who} not hold {'all of ' * (1 < len(self.spaces) == self.wanted)}{self.places(content)}"

    def asked_by(self, side: Side) -> Condition:
        return evolve(self, side=self.side or side)

    def places(self, content: Content) -> str:
        return f"at least {self.wanted} of " * (self.wanted < len(self.spaces)) + place_list(content, self.spaces)

    def problems(self, content: Content) -> Iterable[str]:
        if self.at_least and self.at_least > len(set(self.spaces)):
            yield f"`at_least` is more than its {plural(len(set(self.spaces)), 'space')}"
        elif self.at_least and len(set(self.spaces)) < len(self.spaces):
            yield "a space is listed twice: keep one"


@frozen
class Turn(Condition):
    tag = "turn"
    at_least: Count = 0
    at_most: Positive | None = None

    def allows(self, turn: int) -> bool:
        return self.at_least <= turn and (self.at_most is None or turn <= self.at_most)

    def holds(self, state: KingdomState, side: str) -> bool:
        return self.allows(state.turn)

    def text(self, content: Content) -> str:
        before = content.scenario.first_year - 1
        if self.at_most is None:
            return f"it is {before + self.at_least} or later"
        first, last = before + self.at_least, before + self.at_most
        if self.at_least == self.at_most:
            return f"it is {last}"
        return f"it is {first} to {last}" if self.at_least > 1 else f"it is {last} or earlier"

    def problems(self, content: Content) -> Iterable[str]:
        return ("`at_most` is under `at_least`: swap them",) * (
            self.at_most is not None and self.at_most < self.at_least
        )


@frozen
class Dead(Condition):
    """One who has only left the game is not dead."""

    tag = "dead"
    leader: LeaderId

    def holds(self, state: KingdomState, side: str) -> bool:
        return self.leader in state.fallen and self.leader not in state.departed

    def text(self, content: Content) -> str:
        return f"{content.leaders[self.leader].name} is dead"


@frozen
class Captive(Condition):
    tag = "captured"
    leader: LeaderId

    def holds(self, state: KingdomState, side: str) -> bool:
        return self.leader in state.prisoners

    def text(self, content: Content) -> str:
        return f"{content.leaders[self.leader].name} is a prisoner"


@frozen
class Losses(Condition):
    """All the steps that a side has lost, to any cause. Replacements take none off."""

    tag = "losses"
    side: Side
    at_least: Points

    def holds(self, state: KingdomState, side: str) -> bool:
        return state.steps_lost.get(self.side, 0) >= self.at_least

    def text(self, content: Content) -> str:
        return f"the {self.side.title()} side has lost {self.at_least} or more steps"

    def denial(self, content: Content) -> str:
        return f"the {self.side.title()} side has lost under {self.at_least} steps"


@frozen
class Joined(Condition):
    """So many of some conditions hold."""

    of: tuple[Condition, ...]

    @property
    def bounds(self) -> tuple[int, int]:
        """The fewest and the most of them that may hold."""
        raise NotImplementedError

    def holds(self, state: KingdomState, side: str) -> bool:
        return self.bounds[0] <= sum([each.holds(state, side) for each in self.of]) <= self.bounds[1]

    def asked_by(self, side: Side) -> Condition:
        return evolve(self, of=tuple(each.asked_by(side) for each in self.of))

    def clauses(self, content: Content) -> str:
        return f"({'; '.join(each.text(content) for each in self.of)})"

    def problems(self, content: Content) -> Iterable[str]:
        if not self.of:
            return ("`of` needs at least one condition",)
        return (f"`at_least` is more than its {plural(len(self.of), 'condition')}",) * (self.bounds[0] > len(self.of))

    def parts(self) -> Iterable[Condition]:
        return (self, *(part for each in self.of for part in each.parts()))


@frozen
class AnyOf(Joined):
    tag = "any"
    at_least: Positive = 1

    @property
    def bounds(self) -> tuple[int, int]:
        return self.at_least, len(self.of)

    def text(self, content: Content) -> str:
        if self.at_least == 1 and len(self.of) == 2:
            return f"either {self.of[0].text(content)}, or {self.of[1].text(content)}"
        many = "any of these is" if self.at_least == 1 else f"at least {self.at_least} of these are"
        return f"{many} so {self.clauses(content)}"


@frozen
class AllOf(Joined):
    tag = "all"

    @property
    def bounds(self) -> tuple[int, int]:
        return len(self.of), len(self.of)

    def text(self, content: Content) -> str:
        return f"all of these are so {self.clauses(content)}"


@frozen
class NoneOf(Joined):
    tag = "not"

    @property
    def bounds(self) -> tuple[int, int]:
        return 0, 0

    def text(self, content: Content) -> str:
        if len(self.of) == 1:
            return self.of[0].denial(content)
        return f"none of these is so {self.clauses(content)}"


@frozen
class Aligned(Condition):
    tag = "aligned"
    power: PowerId
    side: Alignment

    def holds(self, state: KingdomState, side: str) -> bool:
        return state.alignment[self.power] == self.side

    def text(self, content: Content) -> str:
        alignment = self.side if self.side == NEUTRAL else f"pro-{self.side.title()}"
        return f"the {content.powers[self.power].adjective} power is {alignment}"


@frozen
class InPlay(Condition):
    """The leader is on the map or in a force pool."""

    tag = "in-play"
    leader: LeaderId

    def holds(self, state: KingdomState, side: str) -> bool:
        leader = self.leader
        return leader not in state.offstage and leader not in state.fallen and leader not in state.prisoners

    def text(self, content: Content) -> str:
        return f"{leader_list(content, (self.leader,))} is alive and free"


@frozen
class ArmyIn(Condition):
    tag = "army-in"
    side: Side
    provinces: tuple[ProvinceId, ...]

    def holds(self, state: KingdomState, side: str) -> bool:
        spaces = state.content.board.spaces
        forces = [(space, force) for space, _, force in stacks(state, self.side)]
        if state.march and state.march.side == self.side:
            forces.append((state.march.space, state.march.force))
        return any(force.leaders and force.units and spaces[at].province in self.provinces for at, force in forces)

    def text(self, content: Content) -> str:
        return f"a {self.side.title()} army is in {province_list(content, self.provinces, 'or')}"


@frozen
class Happened(Condition):
    """A card that is played only once has been, or with `yes = false` has not."""

    tag = "happened"
    card: CardId
    yes: bool = True

    def holds(self, state: KingdomState, side: str) -> bool:
        return (self.card in state.removed) == self.yes

    def text(self, content: Content) -> str:
        return f"{content.cards[self.card].name} has {'' if self.yes else 'not '}taken effect"


def _engaged(state: KingdomState, side: str, whose: Whose) -> Force:
    """A side's force in the battle being fought, or else its marching force."""
    side = side if whose == "own" else ENEMY[side]
    if state.battle is not None:
        return outside(state, side, state.battle.space)
    return state.march.force if state.march is not None and state.march.side == side else NOBODY


@frozen
class Commander(Condition):
    tag = "commander"
    whose: Whose
    faith: Faith | None = None
    leader: LeaderId | None = None

    def holds(self, state: KingdomState, side: str) -> bool:
        leaders = _engaged(state, side, self.whose).leaders
        if not leaders or self.leader not in (None, leaders[0]):
            return False
        return self.faith in (None, state.content.leaders[leaders[0]].faith)

    def text(self, content: Content) -> str:
        if self.leader:
            return f"{_WHOSE[self.whose]} commander is {content.leaders[self.leader].name}"
        if self.faith:
            return f"{_WHOSE[self.whose]} commander is {self.faith.title()}"
        return f"{_WHOSE[self.whose]} force has a leader"


@frozen
class Troops(Condition):
    tag = "troops"
    whose: Whose
    at_least: Count = 1
    cavalry: Literal["any", "all", "none"] | None = None

    def holds(self, state: KingdomState, side: str) -> bool:
        units = _engaged(state, side, self.whose).units
        if len(units) < self.at_least:
            return False
        horse = tally(units).cavalry
        return {None: True, "any": horse > 0, "all": horse == len(units), "none": horse == 0}[self.cavalry]

    def text(self, content: Content) -> str:
        has = [f"has at least {self.at_least} units"] if self.at_least > 1 else []
        if self.cavalry:
            has.append({"any": "has cavalry", "all": "is all cavalry", "none": "has no cavalry"}[self.cavalry])
        return f"{_WHOSE[self.whose]} force {' and '.join(has) or 'has units'}"


@frozen
class Role(Condition):
    tag = "role"
    role: Literal["attacker", "defender"]

    def holds(self, state: KingdomState, side: str) -> bool:
        return state.battle is not None and (state.battle.attacker == side) == (self.role == "attacker")

    def text(self, content: Content) -> str:
        return f"you are the {self.role}"


@frozen
class Ground(Condition):
    """Where the battle is fought, or the enemy force was activated."""

    tag = "ground"
    provinces: tuple[ProvinceId, ...]

    def holds(self, state: KingdomState, side: str) -> bool:
        scene = state.battle or state.march
        return scene is not None and state.content.board.spaces[scene.space].province in self.provinces

    def text(self, content: Content) -> str:
        return f"it is in {province_list(content, self.provinces, 'or')}"
