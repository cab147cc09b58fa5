"""Effects on alliances, hands and the score."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Effect
from khgame.games.kingdom.content.terms import ENEMY, NEUTRAL, Amount, Positive, PowerId, SpaceId
from khgame.games.kingdom.entries import Captured, CardsSeen
from khgame.games.kingdom.events.targets import Targeted
from khgame.games.kingdom.rules import diplomacy, hands, victory
from khgame.games.kingdom.rules.alignment import evict, realign
from khgame.games.kingdom.rules.battle import take_advantage
from khgame.games.kingdom.rules.holding import set_control, set_owner, settle
from khgame.games.kingdom.rules.stacks import displace, outside
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import place_list, power_list


@frozen
class Draw(Effect):
    tag = "draw"
    cards: Positive = 1

    def possible(self, state: KingdomState, side: str) -> bool:
        return bool(state.deck or state.discards)

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        hands.draw(state, side, self.cards)

    def text(self, content: Content) -> str:
        return f"Draw {plural(self.cards, 'card')}."


@frozen
class Discard(Effect):
    tag = "discard"

    def possible(self, state: KingdomState, side: str) -> bool:
        return bool(state.hands[ENEMY[side]])

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        hands.discard(state, ENEMY[side], (hands.take_random_card(state, ENEMY[side]),))

    def text(self, content: Content) -> str:
        return "The enemy discards a card at random."


@frozen
class Spy(Effect):
    tag = "spy"

    def possible(self, state: KingdomState, side: str) -> bool:
        return bool(state.hands[ENEMY[side]])

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        hand = state.hands[ENEMY[side]]
        state.seen |= frozenset(hand)
        state.whisper(side, CardsSeen(ENEMY[side], "spied", hand))

    def text(self, content: Content) -> str:
        return "Look at the enemy's hand."


@frozen
class Advantage(Effect):
    tag = "advantage"

    def possible(self, state: KingdomState, side: str) -> bool:
        return state.advantage != side

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        take_advantage(state, side)

    def text(self, content: Content) -> str:
        return "Take the Diplomatic Advantage."


@frozen
class SendEmbassy(Targeted):
    tag = "embassy"

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        return diplomacy.courtable(state, side)

    def asks_more(self, target: str) -> bool:
        return True

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        state.push(diplomacy.Embassy(side, target))

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        return diplomacy.embassy_caption(state, side, target)

    def text(self, content: Content) -> str:
        return "Court a power, as with an envoy card."


@frozen
class Treaty(Targeted):
    """A neutral joins the player without a roll."""

    tag = "treaty"
    powers: tuple[PowerId, ...]

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        open_to = [power for power in self.powers if f"{side}:{power}" not in state.barred]
        return [power for power in open_to if state.alignment[power] == NEUTRAL and power not in state.divided]

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        realign(state, target, side)

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        return Caption(state.content.powers[target].name)

    def text(self, content: Content) -> str:
        return f"The {power_list(content, self.powers, 'or')} power joins you, if neutral and never attacked by you."


@frozen
class Award(Effect):
    tag = "award"
    vp: Amount

    def possible(self, state: KingdomState, side: str) -> bool:
        return side in state.half_vp

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        victory.award(state, side, 2 * self.vp, card)

    def text(self, content: Content) -> str:
        return f"{'Gain' if self.vp > 0 else 'Lose'} {abs(self.vp)} VP."


def cede(state: KingdomState, space: str, power: str) -> None:
    """A stronghold changes hands without a fight. Pieces that are no longer among friends leave."""
    side = state.alignment[power]
    evicted = evict(state, space, side)
    set_owner(state, space, power)
    state.record(Captured(side, space, power, "treaty"))
    for owner, origin, force in evicted:
        displace(state, owner, origin, force)
    if province := state.content.board.capital_of.get(space):
        set_control(state, province, power)
    settle(state, space)
    victory.rescore(state, space)


@frozen
class OpenGates(Targeted):
    """An enemy stronghold goes over to an army at or near its walls."""

    tag = "open-gates"
    spaces: tuple[SpaceId, ...]

    def _army(self, state: KingdomState, side: str, space: str) -> tuple[str, ...]:
        armies = (outside(state, side, near) for near in (space, *state.content.board.neighbours[space]))
        return next((army.leaders for army in armies if army.leaders and army.units), ())

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        enemy = ENEMY[side]
        return [
            space
            for space in self.spaces
            if state.holder.get(space) == enemy
            and space not in state.shared
            and not (outside(state, enemy, space).leaders or (space in state.inside and state.inside[space].leaders))
            and self._army(state, side, space)
        ]

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        cede(state, target, state.content.leaders[self._army(state, side, target)[0]].power)

    def text(self, content: Content) -> str:
        return (
            f"Take {place_list(content, self.spaces, 'or')}, if it is an enemy stronghold with no leader in it"
            " and an army of yours is there or next to it. Its units go to their nearest stronghold."
        )


@frozen
class Turncoat(Effect):
    """A power shifts toward the player without a roll, whatever he has done to it."""

    tag = "turncoat"
    power: PowerId
    #: It goes right over to the player, not just to neutrality.
    joins: bool = False

    def possible(self, state: KingdomState, side: str) -> bool:
        return state.alignment[self.power] != side and self.power not in state.divided

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        over = self.joins or state.alignment[self.power] == NEUTRAL
        realign(state, self.power, side if over else NEUTRAL)

    def text(self, content: Content) -> str:
        name = content.powers[self.power].adjective
        return f"The {name} power {'joins you' if self.joins else 'moves one step toward your side'}."
