"""Effects that add to a side's forces: replacements, levies and new pieces."""

from collections.abc import Iterable, Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption
from khgame.engine.wording import listed, plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Effect
from khgame.games.kingdom.content.terms import (
    ENEMY,
    NEUTRAL,
    Faith,
    LeaderId,
    Positive,
    PowerId,
    ProvinceId,
    SpaceId,
    UnitType,
)
from khgame.games.kingdom.entries import Moved
from khgame.games.kingdom.events.targets import Targeted
from khgame.games.kingdom.pieces import Force, make_unit, together
from khgame.games.kingdom.rules.holding import settle
from khgame.games.kingdom.rules.mustering import Muster, muster_sites, pool_of
from khgame.games.kingdom.rules.replacements import Replace, repairs
from khgame.games.kingdom.rules.stacks import enrol, put, refuges
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import force_text, leader_list, place_list, power_list, province_list, unit_list


def _own_powers(state: KingdomState, side: str, faith: str | None, only: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(
        id
        for id, power in state.content.powers.items()
        if state.alignment[id] == side and faith in (None, power.faith) and (not only or id in only) and power.recruits
    )


@frozen
class Replacements(Effect):
    tag = "replacements"
    silent = True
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

    def possible(self, state: KingdomState, side: str) -> bool:
        return not self.why_not(state) and super().possible(state, side)

    def why_not(self, state: KingdomState) -> str | None:
        return None if state.turn > 1 else "Force pools stay off the map until turn 2"

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        powers = [power for power in sorted(state.pools) if state.alignment[power] == side]
        return [power for power in powers if (pool := pool_of(state, power)) and muster_sites(state, side, power, pool)]

    def asks_more(self, target: str) -> bool:
        return True

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        state.push(Muster(side, target, limit=self.units))

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        return Caption(state.content.powers[target].name, (force_text(state.content, pool_of(state, target)),))

    def text(self, content: Content) -> str:
        units = plural(self.units, "unit")
        return f"After the first turn, one of your powers musters its leaders and up to {units} from its force pool."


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
