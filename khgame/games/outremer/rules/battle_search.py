"""A search of a battle's maneuvers, on bare figures. It knows nothing of the state."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from khgame.games.outremer.pieces import ATTACKER, DEFENDER, MANEUVERS
from khgame.games.outremer.rules import strength
from khgame.games.outremer.rules.decks import without

#: What a half does: the units that it adds, those that it takes from the enemy, its edge and its volley.
Blow = tuple[int, int, int, int]
Pair = tuple[Blow, Blow]
#: A side's ready tactics, the weakest first.
Hand = tuple[Pair, ...]
#: The attacker's units, the defender's, the attacker's lead apart from units, and each side's volleys.
Clash = tuple[int, int, int, int, int]
NOTHING: Blow = 0, 0, 0, 0
#: How many of its weakest kinds of tactic a side is tried blocking with, and of its strongest it is tried playing.
_FODDER, _PLAYED, _PLAYED_AT_A_STATE = 2, 3, 6
_REMEMBERED = 10_000


def struck(clash: Clash, side: int, blows: Iterable[Blow]) -> Clash:
    attackers, defenders, lead, shot, answered = clash
    for rally, losses, edge, volley in blows:
        if side == ATTACKER:
            attackers, defenders, lead, shot = attackers + rally, max(defenders - losses, 0), lead + edge, shot + volley
        else:
            defenders, attackers = defenders + rally, max(attackers - losses, 0)
            lead, answered = lead - edge, answered + volley
    return attackers, defenders, lead, shot, answered


def _won(clash: Clash) -> bool:
    attackers, defenders, lead, shot, answered = clash
    attackers, defenders = attackers - answered, defenders - shot
    return strength.attacker_wins(attackers, defenders, attackers - defenders + lead)


def _playable(hand: Hand, most: int) -> Iterable[Pair]:
    return dict.fromkeys(reversed(hand[-most:]))


def _fodder(hand: Hand) -> Iterator[Hand]:
    return (without(hand, each) for each in list(dict.fromkeys(hand))[:_FODDER])


def at_random(hand: Hand) -> list[Hand]:
    """What may be left after a random tactic is spent, each as likely."""
    return [without(hand, each) for each in hand]


class Horde:
    """What the Saracens may turn, and the attacker's chances against that. It remembers what it has worked out."""

    def __init__(
        self, cards: tuple[tuple[Pair, bool], ...], blocks_top: float, commander: tuple[Blow, ...], random_blocks: bool
    ) -> None:
        """Each card has whether it calls Zengi."""
        self._cards = [(*card, count / len(cards)) for card, count in Counter(cards).items()]
        self._commander = [(each, count / len(commander)) for each, count in Counter(commander).items()]
        self._blocks_top, self._random_blocks = blocks_top, random_blocks
        self._known: dict[tuple[int, Clash, Hand, bool], float] = {}
        blows = [*(tuple(map(sum, zip(*pair, strict=True))) for pair, _ in cards)]
        leads = [*commander, (strength.ZENGIS_LEVY * bool(commander), 0, 0, 0)]
        #: The most units that one of their maneuvers can cost the attacker, and the most of its lead.
        self._harm = sum(max(each[1] + each[3] for each in some) for some in (blows, leads))
        self._swing = sum(max(map(sum, some)) for some in (blows, leads))

    def chance(self, maneuver: int, clash: Clash, hand: Hand, zengi: bool) -> float:
        attackers, defenders, lead, shot, answered = clash
        if maneuver == MANEUVERS or not (attackers and defenders):
            return _won(clash)
        # Zengi's first card may come as well as his levy, so the first of their maneuvers counts twice.
        theirs, margin = (3 if maneuver <= DEFENDER else 1), attackers - answered - defenders + shot + lead
        if attackers - answered > (safe := theirs * self._harm):
            if margin > theirs * self._swing:
                return 1
            lead, attackers, answered = lead + attackers - answered - safe - 1, safe + 1, 0
        if maneuver == MANEUVERS - 1:
            # Only they can play now, so all that matters is whether any of them is left, and whether it can block.
            hand = ((NOTHING, NOTHING),) * bool(hand)
            if defenders > shot:
                lead, defenders, shot = lead - defenders + shot + 1, 1, 0
        elif maneuver > DEFENDER:
            hand = hand[-_PLAYED:]
        key = maneuver, (attackers, defenders, lead, shot, answered), hand, zengi
        if (found := self._known.get(key)) is None:
            if len(self._known) > _REMEMBERED:
                self._known = {}
            found = self._known[key] = (self._turned if maneuver % 2 else self._best_play)(*key)
        return found

    def _best_play(self, maneuver: int, clash: Clash, hand: Hand, zengi: bool) -> float:
        best = 0.0
        for pair in _playable(hand, _PLAYED):
            if (best := max(best, self.played(maneuver, clash, pair, without(hand, pair), zengi))) > 0.99999:
                return best
        return max(best, self.chance(maneuver + 1, clash, hand, zengi))

    def played(self, maneuver: int, clash: Clash, pair: Pair, hand: Hand, zengi: bool) -> float:
        top = self.chance(maneuver + 1, struck(clash, ATTACKER, pair[:1]), hand, zengi)
        bottom = self.chance(maneuver + 1, struck(clash, ATTACKER, pair[1:]), hand, zengi)
        return self._blocks_top * bottom + (1 - self._blocks_top) * top

    def _turned(self, maneuver: int, clash: Clash, hand: Hand, zengi: bool) -> float:
        spends = [at_random(hand)] if self._random_blocks else [[each] for each in _fodder(hand)]
        known: dict[tuple[Clash, int, bool], float] = {}
        chance = 0.0

        def after(clash: Clash, blows: tuple[Blow, ...], spend: int, middle: bool) -> float:
            if (key := (struck(clash, DEFENDER, blows), spend, middle)) not in known:
                known[key] = self.answered(maneuver, key[0], spends[spend] if spend >= 0 else [hand], zengi, middle)
            return known[key]

        for command, likely in self._commander if zengi and maneuver == DEFENDER else [(NOTHING, 1.0)]:
            led = struck(clash, DEFENDER, [command])
            for pair, middle, share in self._cards:
                best = after(led, pair, -1, middle)
                for spend in range(len(spends)) if hand and best < 0.99999 else ():
                    best = max(best, after(led, pair[:1], spend, middle), after(led, pair[1:], spend, middle))
                chance += likely * share * best
        return chance

    def answered(self, maneuver: int, clash: Clash, hands: list[Hand], zengi: bool, middle: bool) -> float:
        """After a Saracen card's halves, with each of `hands` as likely."""
        after = (
            [(NOTHING, 1.0)] if not middle else [((strength.ZENGIS_LEVY, 0, 0, 0), 1.0)] if zengi else self._commander
        )
        chance = 0.0
        for command, likely in after:
            led = struck(clash, DEFENDER, [command]) if middle else clash
            for hand in hands:
                chance += likely * self.chance(maneuver + 1, led, hand, zengi or middle)
        return chance / len(hands)


horde = lru_cache(maxsize=4)(Horde)


# Against a state, where nothing is hidden and nothing is drawn.


@lru_cache(maxsize=5_000)
def prevails(maneuver: int, clash: Clash, own: Hand, other: Hand) -> bool:
    """Whether the side whose maneuver it is wins."""
    if maneuver == MANEUVERS or not (clash[0] and clash[1]):
        return _won(clash) == (maneuver % 2 == ATTACKER)
    plays = (
        cannot_be_stopped(maneuver, clash, pair, without(own, pair), other)
        for pair in _playable(own, _PLAYED_AT_A_STATE)
    )
    return any(plays) or not prevails(maneuver + 1, clash, other, own)


def cannot_be_stopped(maneuver: int, clash: Clash, pair: Pair, own: Hand, other: Hand) -> bool:
    side = maneuver % 2
    for left in _fodder(other):
        if any(prevails(maneuver + 1, struck(clash, side, [half]), left, own) for half in pair):
            return False
    return not prevails(maneuver + 1, struck(clash, side, pair), other, own)
