"""Effects on leaders: illness, murder, succession and release."""

from collections.abc import Iterable, Sequence
from typing import Literal

from attrs import field

from khgame.engine.frozen import evolve, frozen
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Effect
from khgame.games.kingdom.content.terms import ENEMY, Count, Faith, LeaderId
from khgame.games.kingdom.entries import LeaderLost, Moved, Noted, Rolled
from khgame.games.kingdom.events.lasting import UNTIL
from khgame.games.kingdom.events.targets import Targeted
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.rolls import die_roll
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.chances import chance
from khgame.games.kingdom.rules.fates import kill
from khgame.games.kingdom.rules.gather import best
from khgame.games.kingdom.rules.holding import settle
from khgame.games.kingdom.rules.ransom import Release, captives
from khgame.games.kingdom.rules.stacks import (
    disband,
    find_leader,
    lift,
    part_of,
    pieces,
    put,
    stacks,
    to_pool,
)
from khgame.games.kingdom.rules.winter import send_home
from khgame.games.kingdom.state import Bonus, KingdomState, Until
from khgame.games.kingdom.words import leader_list, percent


def retire(state: KingdomState, leader: str, fate: str, successor: str | None = None) -> None:
    """A leader leaves the game, and a successor who is not yet in it takes his place."""
    side, found = state.alignment[state.content.leaders[leader].power], lift(state, leader)
    if found:
        side = found[0]
    kill(state, LeaderLost(side, leader, fate))
    if successor is not None and successor in state.offstage:
        state.offstage -= {successor}
        if found:
            put(state, side, found[1], Force((successor,)), found[2])
            state.record(Moved(side, "arrived", Force((successor,)), found[1]))
        else:
            to_pool(state, Force((successor,)))
            state.record(Noted("pooled", side, leader=successor))
    if found:
        settle(state, found[1])


@frozen
class OnEnemyLeader(Targeted):
    faith: Faith | None = field(default=None, kw_only=True)
    leaders: tuple[LeaderId, ...] = field(default=(), kw_only=True)

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        known = state.content.leaders
        return [
            leader
            for _, _, force in stacks(state, ENEMY[side])
            for leader in force.leaders
            if self.faith in (None, known[leader].faith) and (not self.leaders or leader in self.leaders)
        ]

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        found, leader = find_leader(state, target), state.content.leaders[target]
        assert found is not None
        return Caption(f"{leader.name} {leader.ratings} at {state.content.place(found[1])}", place=found[1])

    def choose(self, content: Content) -> str:
        if self.leaders:
            return f"Choose {leader_list(content, self.leaders, 'or')}, if on the map as your enemy."
        return f"Choose an enemy {self.faith.title() + ' ' if self.faith else ''}leader on the map."


@frozen
class Illness(OnEnemyLeader):
    tag = "illness"
    until: Until = "next-round"

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        bonuses.grant(state, Bonus(ENEMY[side], "ill", 0, card, self.until, target))
        state.record(Noted("ill", ENEMY[side], leader=target))

    def text(self, content: Content) -> str:
        return f"{self.choose(content)} He may not march, sail or intercept {UNTIL[self.until]}."


@frozen
class Assassinate(OnEnemyLeader):
    tag = "assassinate"
    at_most: Count
    #: The enemy's senior leader on the map is out of reach.
    not_senior: bool = False

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        found = super().targets(state, side)
        if not self.not_senior or not found:
            return found
        everyone = (leader for _, _, force in stacks(state, ENEMY[side]) for leader in force.leaders)
        senior = min(everyone, key=state.content.rank.__getitem__)
        return [leader for leader in found if leader != senior]

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        plain, success = super().caption(state, side, target), chance(self.at_most)
        odds = Odds({"success": success}, (die_roll("event", side, None, self.at_most),))
        return evolve(plain, label=f"{plain.label}: {percent(success)}", unsafe=not success, odds=(odds,))

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        die = state.roll()
        dies = die <= self.at_most
        outcome = f"{state.content.leaders[target].name} {'is struck down' if dies else 'survives'}"
        state.record(Rolled(side, card, outcome, (die,), at_most=self.at_most))
        if dies:
            retire(state, target, "dies")

    def text(self, content: Content) -> str:
        choose = self.choose(content)[:-1] + ", other than the senior one" * self.not_senior
        return f"{choose}. He dies on a roll of {self.at_most}{' or less' * (self.at_most > 1)}."


@frozen
class LeaderHome(OnEnemyLeader):
    """He goes to his power's force pool, from which he may muster again."""

    tag = "leader-home"
    whose: Literal["own", "enemy"] = "enemy"

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        leaders = super().targets(state, side if self.whose == "enemy" else ENEMY[side])
        found = ((leader, find_leader(state, leader)) for leader in leaders)
        return [leader for leader, where in found if where and not (where[2] and where[1] in state.sieges)]

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        found = find_leader(state, target)
        assert found is not None
        send_home(state, *found, Force((target,)))
        settle(state, found[1])

    def text(self, content: Content) -> str:
        choose = self.choose(content)
        if self.whose == "own":
            choose = choose.replace("as your enemy", "on your side").replace("an enemy", "a friendly")
        return f"{choose} Unless besieged, he goes home to his force pool, and his units stay."


@frozen
class Depart(Effect):
    """A named leader dies or goes home."""

    tag = "depart"
    leader: LeaderId
    dies: bool = False
    successor: LeaderId | None = None
    #: So many of his own power's best units in his stack leave with him.
    units: Count = 0

    def possible(self, state: KingdomState, side: str) -> bool:
        marching = state.march is not None and self.leader in state.march.force.leaders
        return not marching and self.leader not in state.offstage and self.leader not in state.fallen

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        if self.units and (found := find_leader(state, self.leader)):
            own, space, inside = found
            followers = part_of(state, pieces(state, own, space, inside), state.content.leaders[self.leader].power)
            if followers.units:
                disband(state, own, space, best(followers.units, self.units), inside)
        retire(state, self.leader, "dies" if self.dies else "leaves the game", self.successor)

    def text(self, content: Content) -> str:
        leader = content.leaders[self.leader]
        text = f"{leader.name} {'dies' if self.dies else 'leaves the game'}"
        if self.units:
            unit = f"best {content.powers[leader.power].adjective} unit"
            lost = f"{unit} with him leaves" if self.units == 1 else f"{plural(self.units, unit)} with him leave"
            text += f", and the {lost} the game"
        if self.successor:
            heir = content.leaders[self.successor]
            text += f". {heir.name} {heir.ratings} takes his place"
        return text + "."

    def problems(self, content: Content) -> Iterable[str]:
        same = self.successor is None or content.leaders[self.successor].power == content.leaders[self.leader].power
        return () if same else ("a successor must be of the same power",)


@frozen
class FreePrisoner(Targeted):
    tag = "free-prisoner"

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        return captives(state, side)

    def asks_more(self, target: str) -> bool:
        return True

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        state.push(Release(side, target))

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        return Caption(state.content.leaders[target].name)

    def text(self, content: Content) -> str:
        return "One of your leaders who is a prisoner goes free, to a friendly stronghold."
