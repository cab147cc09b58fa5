"""Choices that a player makes before the first turn."""

from collections.abc import Iterable, Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.hooks import Special
from khgame.games.kingdom.content.terms import ENEMY, NEUTRAL, PLAYER_CHOICE, Positive, PowerId, Side, SpaceId
from khgame.games.kingdom.pieces import NOBODY, Force, make_unit
from khgame.games.kingdom.rules.deployment import Deployment
from khgame.games.kingdom.rules.holding import set_garrison
from khgame.games.kingdom.rules.stacks import enrol, stacks, to_pool
from khgame.games.kingdom.rules.steps import Question, place_caption, place_worth
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import place_list, unit_name


def _must_take_sides(content: Content, power: str) -> Iterable[str]:
    return (f"{power} is neutral, so no player could choose",) if content.powers[power].alignment == NEUTRAL else ()


@frozen
class LowGarrisons(Special):
    tag = "low-garrisons"
    power: PowerId
    count: Positive

    def set_up(self, state: KingdomState) -> None:
        state.push(PickLowGarrison(state.alignment[self.power], self.power, self.count))

    def text(self, content: Content) -> str:
        power = content.powers[self.power]
        castles = plural(self.count, f"{power.adjective} castle")
        return f"The {power.alignment.title()} player picks {castles} to start with a Low Garrison."

    def problems(self, content: Content) -> Iterable[str]:
        power = content.powers[self.power]
        yield from _must_take_sides(content, self.power)
        if self.count > len(set(power.castles) - set(power.low_garrisons)):
            yield f"{self.power} has fewer than {self.count} full castles"


def _full_castles(state: KingdomState, power: str) -> list[str]:
    return [space for space in state.content.powers[power].castles if space not in state.low]


@frozen
class PickLowGarrison(Question):
    tag = "low-garrison"
    topic = "Pieces and board"
    power: str
    left: int

    def options(self, state: KingdomState) -> Sequence[str]:
        return ["low:" + space for space in _full_castles(state, self.power)]

    def answer(self, state: KingdomState, choice: str) -> None:
        set_garrison(state, argument(choice), low=True)
        if self.left > 1:
            state.push(PickLowGarrison(self.seat, self.power, self.left - 1))

    def suggest(self, state: KingdomState, options: Sequence[str]) -> str:
        """The castle that is worth least, and furthest from an enemy leader."""
        content = state.content
        enemies = [space for space, _, force in stacks(state, ENEMY[self.seat]) if force.leaders]

        def exposure(option: str) -> tuple[int, int]:
            space = argument(option)
            return content.worth[space], -min((content.distance[space][enemy] for enemy in enemies), default=0)

        return min(options, key=exposure)

    def prompt(self, state: KingdomState) -> str:
        castles = plural(self.left, f"more {state.content.powers[self.power].adjective} castle")
        return f"Pick {castles} to start with a Low Garrison"

    def caption(self, state: KingdomState, option: str) -> Caption:
        return place_caption(state, option)


@frozen
class StripCastles(Special):
    tag = "strip-castles"
    side: Side

    def set_up(self, state: KingdomState) -> None:
        state.push(StripCastle(self.side))

    def text(self, content: Content) -> str:
        return (
            f"After set-up the {self.side.title()} player may reduce castles to Low Garrisons. Each two of one power"
            " give a full unit of that power, in any friendly space."
        )


@frozen
class StripCastle(Question):
    """Castles go in pairs, since one alone would buy nothing."""

    tag = "strip-castle"
    topic = "Pieces and board"
    #: The power whose second castle is being picked.
    power: str | None = None

    def options(self, state: KingdomState) -> Sequence[str]:
        if self.power is not None:
            return ["low:" + space for space in _full_castles(state, self.power)]
        powers = [power for power in state.content.ordinary_unit if state.alignment[power] == self.seat]
        pairs = [castles for power in powers if len(castles := _full_castles(state, power)) > 1]
        return ["done", *("low:" + space for castles in pairs for space in castles)]

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice == "done":
            return
        space = argument(choice)
        set_garrison(state, space, low=True)
        if self.power is None:
            state.push(StripCastle(self.seat, state.owner[space]))
            return
        unit = Force(units=(make_unit(self.power, state.content.ordinary_unit[self.power]),))
        enrol(state, unit.units)
        to_pool(state, unit)
        state.push(Deployment(self.seat, self.power, unit, "friendly"), StripCastle(self.seat))

    def suggest(self, state: KingdomState, options: Sequence[str]) -> str:
        return min(options, key=lambda option: place_worth(state, option))

    def prompt(self, state: KingdomState) -> str:
        if self.power is None:
            return "Strip two castles of one power, for a unit in the field?"
        return f"Strip which other {state.content.powers[self.power].adjective} castle?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        if option == "done":
            return Caption("Strip no more")
        content, space = state.content, argument(option)
        unit = make_unit(state.owner[space], content.ordinary_unit[state.owner[space]])
        return Caption(content.place(space), (f"Two give 1 x {unit_name(content, unit)}",), space)


@frozen
class DeployPool(Special):
    tag = "deploy-pool"
    power: PowerId

    def set_up(self, state: KingdomState) -> None:
        side, units = state.alignment[self.power], state.pools.get(self.power, NOBODY).units
        state.push(*[Deployment(side, self.power, Force(units=(unit,)), "friendly", optional=True) for unit in units])

    def text(self, content: Content) -> str:
        power = content.powers[self.power]
        return (
            f"After set-up the {power.alignment.title()} player may place the units in the {power.adjective} force"
            " pool in any friendly spaces."
        )

    def problems(self, content: Content) -> Iterable[str]:
        return _must_take_sides(content, self.power)


@frozen
class FreePlacement(Special):
    """Places the power's units whose space is "player-choice"."""

    tag = "free-placement"
    power: PowerId
    excluded: tuple[SpaceId, ...] = ()

    def _units(self, content: Content) -> list[str]:
        entries = [entry for entry in content.powers[self.power].units if entry.space == PLAYER_CHOICE]
        return [make_unit(self.power, entry.type, entry.reduced) for entry in entries for _ in range(entry.count)]

    def set_up(self, state: KingdomState) -> None:
        side, excluded = state.alignment[self.power], frozenset(self.excluded)
        units = self._units(state.content)
        state.push(*[Deployment(side, self.power, Force(units=(unit,)), "own", excluded) for unit in units])

    def text(self, content: Content) -> str:
        power = content.powers[self.power]
        but = f" but {place_list(content, self.excluded)}" if self.excluded else ""
        units = plural(len(self._units(content)), f"{power.adjective} unit")
        return f"The {power.alignment.title()} player places {units} in any {power.adjective} spaces{but}."

    def problems(self, content: Content) -> Iterable[str]:
        return _must_take_sides(content, self.power)
