"""Effects that wear an army down, send it home, or add to it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from attrs import field, frozen

from khgame.engine.steps import Caption
from khgame.kingdom.content.bundle import Content
from khgame.kingdom.content.cards import Effect
from khgame.kingdom.content.terms import (
    ENEMY,
    NEUTRAL,
    Amount,
    Faith,
    LeaderId,
    Positive,
    PowerId,
    ProvinceId,
    SpaceId,
    UnitType,
)
from khgame.kingdom.entries import Moved
from khgame.kingdom.events.targets import Targeted
from khgame.kingdom.pieces import Force, face, make_unit, tally, together
from khgame.kingdom.rules.holding import settle
from khgame.kingdom.rules.losses import Settle, inflict, roll_attrition
from khgame.kingdom.rules.mustering import Muster, muster_sites, pool_of
from khgame.kingdom.rules.replacements import Replace, repairs
from khgame.kingdom.rules.stacks import disband, enrol, is_friendly, outside, put, refuges
from khgame.kingdom.rules.winter import send_home
from khgame.kingdom.state import KingdomState
from khgame.kingdom.words import (
    force_text,
    leader_list,
    listed,
    place_list,
    plural,
    power_list,
    province_list,
    unit_list,
)

_WHERE = {
    "anywhere": "",
    "field": " away from its own strongholds",
    "port": " in a port",
    "siege": " that is laying a siege",
}


@frozen
class OnEnemyForce(Targeted):
    """The player picks an enemy force that is outside the walls, and not in a box."""

    where: Literal["anywhere", "field", "port", "siege"] = field(default="anywhere", kw_only=True)
    provinces: tuple[ProvinceId, ...] = field(default=(), kw_only=True)
    #: The force must have this many units of the faith and powers given, and only those count.
    at_least: Positive = field(default=1, kw_only=True)
    faith: Faith | None = field(default=None, kw_only=True)
    powers: tuple[PowerId, ...] = field(default=(), kw_only=True)

    def eligible(self, state: KingdomState, force: Force) -> tuple[str, ...]:
        """The force's units that count, the best first."""
        units, powers = tally(force.units).ranked, state.content.powers
        if self.faith:
            units = tuple([unit for unit in units if powers[face(unit).power].faith == self.faith])
        return tuple([unit for unit in units if face(unit).power in self.powers]) if self.powers else units

    def _lies_there(self, state: KingdomState, enemy: str, id: str) -> bool:
        space = state.content.board.spaces[id]
        if space.box or id in state.dormant or (self.provinces and space.province not in self.provinces):
            return False
        if self.where == "field":
            return not is_friendly(state, enemy, id)
        return space.port if self.where == "port" else self.where != "siege" or id in state.sieges

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        enemy = ENEMY[side]
        return sorted(
            [
                space
                for space, force in state.forces[enemy].items()
                if len(force.units) >= self.at_least
                and self._lies_there(state, enemy, space)
                and len(self.eligible(state, force)) >= self.at_least
            ]
        )

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        force = force_text(state.content, outside(state, ENEMY[side], target))
        return Caption(state.content.place(target), (force,), target)

    def kind(self, content: Content) -> str:
        """What the units that count are called, with a space after it."""
        words = [self.faith.title()] if self.faith else []
        return "".join(f"{word} " for word in [*words, *([power_list(content, self.powers, "or")] * bool(self.powers))])

    def choose(self, content: Content) -> str:
        text = f"Choose an enemy force{_WHERE[self.where]}"
        text += f" in {province_list(content, self.provinces, 'or')}" if self.provinces else ""
        if self.at_least > 1 or self.kind(content):
            text += f" with at least {plural(self.at_least, self.kind(content) + 'unit')}"
        return text + "."


@frozen
class LoseSteps(OnEnemyForce):
    tag = "lose-steps"
    steps: Positive

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        state.push(Settle(target))
        inflict(state, ENEMY[side], target, "outside", self.steps, "event")

    def text(self, content: Content) -> str:
        return f"{self.choose(content)} It loses {plural(self.steps, 'step')}."


@frozen
class Hardship(OnEnemyForce):
    tag = "hardship"
    plus: Amount = 0

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        parts = (
            ("units", len(outside(state, ENEMY[side], target).units)),
            *([(card, self.plus)] * bool(self.plus)),
        )
        state.push(Settle(target))
        roll_attrition(state, ENEMY[side], target, "outside", parts, "event")

    def text(self, content: Content) -> str:
        plus = f", {self.plus:+}" if self.plus else ""
        return f"{self.choose(content)} It rolls attrition on its number of units{plus}."


@frozen
class SendHome(OnEnemyForce):
    tag = "send-home"
    units: Positive
    best: bool = False
    #: They leave the game, not just the map.
    for_good: bool = False

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        enemy = ENEMY[side]
        eligible = self.eligible(state, outside(state, enemy, target))
        going = Force(units=together(eligible[: self.units] if self.best else eligible[-self.units :]))
        if self.for_good:
            disband(state, enemy, target, going.units)
        else:
            send_home(state, enemy, target, False, going)
        settle(state, target)

    def text(self, content: Content) -> str:
        units = plural(self.units, f"{'best' if self.best else 'weakest'} {self.kind(content)}unit")
        return f"{self.choose(content)} Send its {units} {'out of the game' if self.for_good else 'to the force pool'}."


def _own_powers(state: KingdomState, side: str, faith: str | None, only: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(
        id
        for id, power in state.content.powers.items()
        if state.alignment[id] == side and faith in (None, power.faith) and (not only or id in only) and power.recruits
    )


@frozen
class Replacements(Effect):
    tag = "replacements"
    points: Positive
    faith: Faith | None = None
    powers: tuple[PowerId, ...] = ()

    def possible(self, state: KingdomState, side: str) -> bool:
        return bool(repairs(state, side, _own_powers(state, side, self.faith, self.powers)))

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        state.push(Replace(side, _own_powers(state, side, self.faith, self.powers), self.points))

    def text(self, content: Content) -> str:
        whose = power_list(content, self.powers, "or") + " " if self.powers else ""
        whose += f"{self.faith.title()} " if self.faith else ""
        return f"Spend {plural(self.points, 'replacement point')} on your {whose}units and garrisons."


@frozen
class Levy(Targeted):
    tag = "levy"
    units: Positive

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        powers = [power for power in sorted(state.pools) if state.alignment[power] == side]
        return [power for power in powers if (pool := pool_of(state, power)) and muster_sites(state, side, power, pool)]

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        state.push(Muster(side, target, limit=self.units))

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        return Caption(state.content.powers[target].name, (force_text(state.content, pool_of(state, target)),))

    def text(self, content: Content) -> str:
        return f"One of your powers musters its leaders and up to {plural(self.units, 'unit')} from its force pool."


@frozen
class Draft:
    """New units."""

    type: UnitType
    count: Positive = 1


def drafted(power: str, drafts: Iterable[Draft]) -> tuple[str, ...]:
    return together(make_unit(power, draft.type) for draft in drafts for _ in range(draft.count))


def newcomers(state: KingdomState, power: str, leaders: Sequence[str], drafts: Iterable[Draft]) -> Force:
    """New units, with those of the leaders who have not yet come into the game."""
    waiting = tuple(leader for leader in state.content.rank if leader in leaders and leader in state.offstage)
    return Force(waiting, drafted(power, drafts))


def newcomers_text(content: Content, power: str, leaders: Iterable[str], drafts: Iterable[Draft]) -> str:
    names = [f"{content.leaders[id].name} {content.leaders[id].ratings}" for id in leaders]
    return listed([*names, *filter(None, [unit_list(content, drafted(power, drafts))])])


def bring_on(state: KingdomState, side: str, space: str, force: Force) -> None:
    """Put on the map pieces that have not been in the game."""
    state.offstage -= frozenset(force.leaders)
    enrol(state, force.units)
    put(state, side, space, force)
    state.record(Moved(side, "arrived", force, space))
    settle(state, space)


@frozen
class Reinforce(Targeted):
    """New pieces appear in a friendly stronghold that has no enemy at its walls."""

    tag = "reinforce"
    power: PowerId
    leaders: tuple[LeaderId, ...] = ()
    units: tuple[Draft, ...] = ()
    port: bool = False
    provinces: tuple[ProvinceId, ...] = ()
    spaces: tuple[SpaceId, ...] = ()

    def _force(self, state: KingdomState) -> Force:
        return newcomers(state, self.power, self.leaders, self.units)

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        spaces, force = state.content.board.spaces, self._force(state)
        if not force or state.alignment[self.power] in (NEUTRAL, ENEMY[side]):
            return ()
        return [
            id
            for id in sorted(refuges(state, side, next(iter(spaces)), force))
            if (spaces[id].port or not self.port)
            and (not self.provinces or spaces[id].province in self.provinces)
            and (not self.spaces or id in self.spaces)
        ]

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        bring_on(state, side, target, self._force(state))

    def text(self, content: Content) -> str:
        where = f"a friendly {'port ' * self.port}stronghold"
        where += f" in {province_list(content, self.provinces, 'or')}" if self.provinces else ""
        where = f"{place_list(content, self.spaces, 'or')}, if friendly" if self.spaces else where
        pieces = newcomers_text(content, self.power, self.leaders, self.units)
        return f"Bring {pieces} into the game, in {where} with no enemy at its walls."

    def problems(self, content: Content) -> Iterable[str]:
        strangers = [leader for leader in self.leaders if content.leaders[leader].power != self.power]
        return [f"{leader_list(content, strangers)} must be of the power that is reinforced"] if strangers else []
