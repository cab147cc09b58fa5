"""Special rules that bring armies and powers into the war."""

from collections.abc import Iterable, Sequence

from khgame.engine.frozen import frozen
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.hooks import Special
from khgame.games.kingdom.content.terms import (
    CHRISTIAN,
    ENEMY,
    MUSLIM,
    NEUTRAL,
    LeaderId,
    Points,
    Positive,
    PowerId,
    Side,
    SpaceId,
)
from khgame.games.kingdom.entries import Noted
from khgame.games.kingdom.events.recruits import Draft, bring_on, newcomers, newcomers_text
from khgame.games.kingdom.pieces import Force, tally
from khgame.games.kingdom.rules import victory
from khgame.games.kingdom.rules.alignment import realign
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import leader_list, place_list


@frozen
class Host:
    space: SpaceId
    leaders: tuple[LeaderId, ...]
    units: tuple[Draft, ...]


@frozen
class Crusade(Special):
    """Tested once, as the turn begins: either the Crusade comes, or the Christian has already won."""

    tag = "crusade"
    turn: Positive
    muslim_vp: Points
    power: PowerId
    hosts: tuple[Host, ...]

    def year_begins(self, state: KingdomState) -> None:
        if state.turn != self.turn:
            return
        if state.half_vp[MUSLIM] < 2 * self.muslim_vp:
            reason = f"Christian victory: with the Muslim short of {self.muslim_vp} VP, no Crusade is needed."
            state.finish((CHRISTIAN,), f"{reason} {victory.standing(state)}")
            return
        state.record(Noted("crusade", CHRISTIAN))
        for host in self.hosts:
            bring_on(state, CHRISTIAN, host.space, newcomers(state, self.power, host.leaders, host.units))

    def status(self, state: KingdomState) -> str | None:
        if state.turn >= self.turn:
            return None
        year = state.content.scenario.first_year + self.turn - 1
        return f"As {year} begins, a Crusade comes if the Muslim has {self.muslim_vp} VP. If not, the Christian wins."

    def text(self, content: Content) -> str:
        hosts = "; ".join(
            f"at {content.place(host.space)}, {newcomers_text(content, self.power, host.leaders, host.units)}"
            for host in self.hosts
        )
        return (
            f"A Crusade arrives as turn {self.turn} begins, if the Muslim player has {self.muslim_vp} or more VP:"
            f" {hosts}. If he has fewer, the Christian player wins at once."
        )

    def problems(self, content: Content) -> Iterable[str]:
        if MUSLIM not in content.scenario.vp:
            yield "the Muslim side must track VP"
        if content.powers[self.power].alignment != CHRISTIAN or content.powers[self.power].diplomacy:
            yield "its power must be pro-Christian, and not open to diplomacy"
        for host in self.hosts:
            if not content.board.spaces[host.space].box:
                yield f"a Crusade arrives in a box, and {host.space} is not one"
            if any(content.leaders[leader].power != self.power for leader in host.leaders):
                yield f"the leaders at {host.space} must be of its power"


@frozen
class HardCrossing(Special):
    """Attrition rolls that take the place of a march's foraging."""

    tag = "hard-crossing"
    power: PowerId
    space: SpaceId
    rolls: Positive
    value: Positive

    def forced_attrition(self, force: Force, origin: str) -> Sequence[int]:
        return (self.value,) * self.rolls if origin == self.space and self.power in tally(force.units).powers else ()

    def text(self, content: Content) -> str:
        table = content.charts.attrition
        return (
            f"A force with {content.powers[self.power].adjective} units that leaves {content.place(self.space)}, by"
            f" land or sea, makes {plural(self.rolls, 'attrition roll')} on the"
            f" {table.heading(table.column(self.value))} column, in place of foraging on that march."
        )


@frozen
class Intervention(Special):
    """A neutral joins a side when that side has lost some strongholds, or some leaders."""

    tag = "intervention"
    power: PowerId
    side: Side
    spaces: tuple[SpaceId, ...] = ()
    leaders: tuple[LeaderId, ...] = ()

    def action_ends(self, state: KingdomState) -> None:
        if state.alignment[self.power] != NEUTRAL:
            return
        taken = [state.holder.get(space) == ENEMY[self.side] for space in self.spaces]
        lost = [leader in state.fallen or leader in state.prisoners for leader in self.leaders]
        if (taken and all(taken)) or (lost and all(lost)):
            realign(state, self.power, self.side)

    def status(self, state: KingdomState) -> str | None:
        return self.text(state.content) if state.alignment[self.power] == NEUTRAL else None

    def text(self, content: Content) -> str:
        causes = [f"the other side holds {place_list(content, self.spaces)}"] if self.spaces else []
        causes += [f"{leader_list(content, self.leaders)} are dead or prisoners"] if self.leaders else []
        name = content.powers[self.power].adjective
        return f"The {name} power turns pro-{self.side.title()} when {', or when '.join(causes)}."

    def problems(self, content: Content) -> Iterable[str]:
        return () if self.spaces or self.leaders else ("give `spaces` or `leaders`",)
