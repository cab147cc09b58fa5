"""Special rules that change what things are worth, or how readily they yield."""

from collections.abc import Mapping

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.log import Modifiers
from khgame.engine.wording import listed
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Condition
from khgame.games.kingdom.content.hooks import Special
from khgame.games.kingdom.content.terms import ENEMY, Amount, Count, Faith, LeaderId, Positive, PowerId, Side
from khgame.games.kingdom.entries import Noted
from khgame.games.kingdom.pieces import NOBODY, Force, tally
from khgame.games.kingdom.rules import victory
from khgame.games.kingdom.rules.stacks import outside
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import power_list


@frozen
class Clemency(Special):
    tag = "clemency"
    leader: LeaderId
    by: Amount = 1

    def surrender_modifiers(self, state: KingdomState, force: Force) -> Modifiers:
        if force.leaders[:1] != (self.leader,):
            return ()
        return ((f"{state.content.leaders[self.leader].name}'s clemency", self.by),)

    def text(self, content: Content) -> str:
        return f"{content.leaders[self.leader].name} gets a further {self.by:+} on each call for surrender."


@frozen
class CastlePrizes(Special):
    """Half a VP for each castle taken, for a while."""

    tag = "castle-prizes"
    side: Side
    faith: Faith
    until_turn: Positive
    #: A major victory by the side over this many units ends the prizes early.
    ending_units: Positive

    def is_open(self, state: KingdomState) -> bool:
        return state.turn < self.until_turn and f"prizes-ended:{self.side}" not in state.marks

    def is_offered_for(self, state: KingdomState, space: str) -> bool:
        content = state.content
        first = content.first_owner.get(space)
        qualifies = space in content.castles and first is not None and content.powers[first].faith == self.faith
        return qualifies and f"prize:{self.side}:{space}" not in state.marks

    def captured(self, state: KingdomState, side: str, space: str) -> None:
        if side == self.side and self.is_open(state) and self.is_offered_for(state, space):
            state.marks |= {f"prize:{side}:{space}"}
            victory.award(state, side, 1, "castles taken")

    def major_victory(self, state: KingdomState, side: str, units_beaten: int) -> None:
        if side == self.side and units_beaten >= self.ending_units and self.is_open(state):
            state.marks |= {f"prizes-ended:{side}"}
            state.record(Noted("special", side, text="After so great a victory, castles no longer score ½ VP"))

    def status(self, state: KingdomState) -> str | None:
        if not self.is_open(state):
            return None
        return f"The {self.side.title()} player scores ½ VP for each {self.faith.title()} castle that he takes."

    def text(self, content: Content) -> str:
        side = self.side.title()
        return (
            f"The {side} player gains ½ VP for each castle that he takes which began the game {self.faith.title()}:"
            f" once each, and never lost. This ends as turn {self.until_turn} begins, or when he wins a major victory"
            f" over {self.ending_units} or more units."
        )


@frozen
class CastlePoints(Special):
    """Castles are worth VP, on top of anything that the board gives."""

    tag = "castle-points"
    each: Count
    #: What the castles that these powers start with are worth instead.
    powers: Mapping[PowerId, Count] = Factory(dict)

    def worth(self, content: Content, space: str) -> int:
        return self.powers.get(content.first_owner.get(space, ""), self.each) if space in content.castles else 0

    def text(self, content: Content) -> str:
        others = [
            f"{vp} if it starts as {power_list(content, (id for id in self.powers if self.powers[id] == vp), 'or')}"
            for vp in sorted(set(self.powers.values()))
        ]
        but = f", or {listed(others, 'or')}" if others else ""
        return f"Each castle is worth {self.each} VP more than the board gives it{but}. These move like any other VP."


@frozen
class Escorted(Special):
    """What a borrowed power takes scores only if one of the side's other leaders is there."""

    tag = "escorted"
    power: PowerId

    def captured(self, state: KingdomState, side: str, space: str) -> None:
        march, leaders = state.march, state.content.leaders
        marching = march.force if march is not None and march.space == space else NOBODY
        present = outside(state, side, space).plus(marching, state.content.rank)
        own = self.power in tally(present.units).powers or state.owner[space] == self.power
        if own and all(leaders[leader].power == self.power for leader in present.leaders):
            state.unscored |= {space}

    def text(self, content: Content) -> str:
        power = content.powers[self.power]
        return (
            f"A stronghold taken by the {power.name} scores only if another {power.alignment.title()} leader is"
            " there when it falls."
        )


@frozen
class Alliance(Special):
    """Once an event has made one of these powers the side's ally, it is worth a flat sum and can be courted."""

    tag = "alliance"
    side: Side
    powers: tuple[PowerId, ...]
    vp: Count

    def _ally(self, state: KingdomState) -> str | None:
        marked = (power for power in self.powers if f"ally:{power}" in state.marks)
        return next(marked, None)

    def realigned(self, state: KingdomState, power: str) -> None:
        if power not in self.powers:
            return
        allied, name = state.alignment[power] == self.side, "the alliance"
        if allied and self._ally(state) is None:
            state.marks |= {f"ally:{power}"}
        state.unscored_powers = state.unscored_powers | {power} if allied else state.unscored_powers - {power}
        due = 2 * self.vp * any(state.alignment[each] == self.side for each in self.powers)
        if change := due - state.awards.get(self.side, {}).get(name, 0):
            victory.award(state, self.side, change, name)

    def forbids_embassy(self, state: KingdomState, side: str, power: str) -> str | None:
        if power in self.powers and power != self._ally(state):
            return f"Only the half that has gone over to the {self.side.title()} side can be courted"
        return None

    def text(self, content: Content) -> str:
        side = self.side.title()
        return (
            f"Of the {power_list(content, self.powers)} powers, only one that has gone over to the {side} side is open"
            f" to diplomacy. While it is his ally the {side} player scores {self.vp} VP, but nothing for its"
            f" strongholds; if it returns to the {ENEMY[self.side].title()} side they score again."
        )


@frozen
class Allied(Condition):
    """The power is the one that went over under an `alliance` rule, whatever has become of it since."""

    tag = "allied"
    power: PowerId

    def holds(self, state: KingdomState, side: str) -> bool:
        return f"ally:{self.power}" in state.marks

    def text(self, content: Content) -> str:
        return f"it was the {content.powers[self.power].adjective} half that changed sides"
