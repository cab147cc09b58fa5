"""A battle, from its first maneuver to the capture of the city."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.log import total
from khgame.engine.steps import Caption, argument, arguments, verb
from khgame.games.outremer import card_text
from khgame.games.outremer.content.cards import SaracenCard, Tactic
from khgame.games.outremer.content.terms import HALVES, SARACENS
from khgame.games.outremer.entries import BattleBegan, BattleEnded, CardNoted, Noted, ZengiLed
from khgame.games.outremer.pieces import ATTACKER, DEFENDER, MANEUVERS
from khgame.games.outremer.rules import battle_odds, decks, effects, faith, gains, oaths, paying, retreats, strength
from khgame.games.outremer.rules.measures import GREAT_TIER
from khgame.games.outremer.rules.steps import ACCEPT, DECLINE, Automatic, Question
from khgame.games.outremer.state import OutremerState

PASS = "pass"
#: For the achievement: the units that Zengi must have had.
_GREAT_HOST = 6


def attack(state: OutremerState, seat: str, city: str, units: int) -> None:
    """The attacker's units have left their cities."""
    defender = state.cities[city].holder
    if not state.cities[city].units:
        capture(state, seat, city, units)
    else:
        state.battle = battle = strength.opening(state, seat, city, units)
        state.change_city(city, units=0)
        state.record(BattleBegan(battle.sides, city, strength.totals(state, battle)))
        if battle.zengi:
            state.record(Noted("zengi-joins", city=city))
        state.push(*[effects.ForestToll(seat)] * state.content.has(city, "forest"), NextManeuver(0))
    oaths.note_deed(state, seat, "attack_third", defender)


@frozen
class NextManeuver(Automatic):
    tag = "next-maneuver"
    number: int

    def run(self, state: OutremerState) -> None:
        battle = state.fighting
        state.change_battle(maneuver=self.number, card="")
        if self.number == MANEUVERS or not all(battle.units):
            owed = (effects.Offer(each.seat, each.effect, each.source) for each in battle.owed)
            state.change_battle(maneuver=MANEUVERS, owed=())
            state.push(*owed, Volleys(), EndBattle())
            return
        seat = battle.sides[self.number % 2]
        state.push(Maneuver(seat) if seat else SaracenManeuver(), NextManeuver(self.number + 1))


def _spend(state: OutremerState, seat: str, tactic: str) -> None:
    state.change(seat, spent=(*state.realms[seat].spent, tactic))


def _turn_saracen_card(state: OutremerState) -> str:
    pile = state.fighting.pile
    card = pile[state.pick(len(pile))]
    state.change_battle(pile=decks.without(pile, card))
    return card


def turn_commander_card(state: OutremerState) -> str:
    card = decks.draw(state, "commander")
    decks.discard(state, "commander", card)
    return card


def _zengi_leads(state: OutremerState) -> None:
    card = turn_commander_card(state)
    state.record(ZengiLed(card, False))
    state.push(effects.Resolve(state.content.scenario.commander[card].bottom, SARACENS, "Zengi"))


def card_in_play(state: OutremerState) -> Tactic | SaracenCard:
    battle, scenario = state.fighting, state.content.scenario
    return scenario.tactics[battle.card] if battle.sides[battle.maneuver % 2] else scenario.saracen_tactics[battle.card]


def _half_in_words(state: OutremerState, half: str) -> str:
    return card_text.of_effect(getattr(card_in_play(state), half))


def _resolve_halves(state: OutremerState, blocked: str | None) -> None:
    battle, card = state.fighting, card_in_play(state)
    owner = battle.sides[battle.maneuver % 2]
    state.push(*(effects.Resolve(getattr(card, half), owner, card.name) for half in HALVES if half != blocked))


def _ship_options(state: OutremerState, seat: str) -> list[str]:
    return [f"ship:{id}" for id in strength.harbours(state, state.fighting, seat)]


def _ship(state: OutremerState, seat: str, city: str) -> None:
    battle = state.fighting
    side = battle.sides.index(seat)
    paying.charge(state, seat, strength.PASSAGE, "the passage")
    state.add_units(city, -1)
    retreats.add_to_battle(state, side, 1)
    state.change_battle(shipped=(battle.shipped[0] or not side, battle.shipped[1] or bool(side)))
    state.record(Noted("ship", seat, battle.city, what=state.content.name(city)))


@frozen
class InBattle(Question):
    topic = "Battle"

    def place(self, state: OutremerState) -> str:
        return state.fighting.city

    def ship_caption(self, state: OutremerState, option: str) -> Caption:
        city = argument(option)
        return Caption(f"Ship a unit from {state.content.name(city)}, for 1 coin", gains.about_garrison(state, city))


@frozen
class Maneuver(InBattle):
    tag = "maneuver"

    def options(self, state: OutremerState) -> Sequence[str]:
        tactics = [f"play:{id}" for id in decks.distinct(state.realms[self.seat].ready)]
        return [*tactics, *_ship_options(state, self.seat), PASS]

    def answer(self, state: OutremerState, choice: str) -> None:
        battle, card = state.fighting, argument(choice)
        if choice == PASS:
            state.record(Noted("pass", self.seat, battle.city))
        elif verb(choice) == "ship":
            _ship(state, self.seat, card)
            state.push(self)
        else:
            great = state.content.scenario.tactics[card].tier >= GREAT_TIER
            _spend(state, self.seat, card)
            state.change_battle(card=card, great_tactics=battle.great_tactics + great)
            state.record(CardNoted("tactic", self.seat, "tactics", card, battle.city))
            enemy = battle.sides[1 - battle.maneuver % 2]
            state.push(Block(enemy) if enemy else SaracenBlock(), ShipAfter(self.seat))

    def prompt(self, state: OutremerState) -> str:
        return f"Your {'last' if state.fighting.maneuver > 1 else 'first'} maneuver: play a tactic?"

    def caption(self, state: OutremerState, option: str) -> Caption:
        if verb(option) == "ship":
            return self.ship_caption(state, option)
        prospect, odds = battle_odds.after_maneuver(state, self.seat, argument(option))
        if option == PASS:
            return Caption(f"Pass: {prospect}", odds=odds)
        card = state.content.scenario.tactics[argument(option)]
        return Caption(f"{card.name}: {prospect}", (card_text.of_halves(card),), odds=odds)


@frozen
class ShipAfter(InBattle):
    tag = "ship"
    topic = "Terrain"

    def options(self, state: OutremerState) -> Sequence[str]:
        return [*_ship_options(state, self.seat), DECLINE]

    def answer(self, state: OutremerState, choice: str) -> None:
        if choice != DECLINE:
            _ship(state, self.seat, argument(choice))

    def prompt(self, state: OutremerState) -> str:
        return "Once in a battle at a harbour, you may bring a unit by sea."

    def caption(self, state: OutremerState, option: str) -> Caption:
        return Caption("Not now") if option == DECLINE else self.ship_caption(state, option)


@frozen
class SaracenBlock(Automatic):
    """Against Zengi's army a commander card gives the mark. The card that is then spent unseen changes no chance."""

    tag = "saracen-block"

    def run(self, state: OutremerState) -> None:
        if state.content.cooperative:
            kind, card = "commander", turn_commander_card(state)
        else:
            kind, card = "saracen_tactics", _turn_saracen_card(state)
        mark = getattr(state.content.scenario, kind)[card].mark
        state.record(CardNoted("block", SARACENS, kind, card, state.fighting.city, what=_half_in_words(state, mark)))
        _resolve_halves(state, mark)


@frozen
class SaracenManeuver(Automatic):
    tag = "saracen-maneuver"

    def run(self, state: OutremerState) -> None:
        battle, card = state.fighting, _turn_saracen_card(state)
        state.change_battle(card=card)
        state.record(CardNoted("tactic", SARACENS, "saracen_tactics", card, battle.city))
        middle = state.content.scenario.saracen_tactics[card].middle
        state.push(Block(battle.sides[ATTACKER]), *[CallZengi()] * middle)
        if battle.zengi and battle.maneuver == DEFENDER:
            _zengi_leads(state)


@frozen
class CallZengi(Automatic):
    tag = "call-zengi"

    def run(self, state: OutremerState) -> None:
        battle = state.fighting
        if battle.zengi:
            retreats.add_to_battle(state, DEFENDER, strength.ZENGIS_LEVY)
        elif state.zengi:
            state.zengi = battle.city
            state.change_battle(zengi=True, most_with_zengi=battle.units[DEFENDER])
            state.record(Noted("zengi-joins", city=battle.city))
            _zengi_leads(state)


@frozen
class Block(InBattle):
    """In The Crescent Rises the tactic that is spent is drawn at random."""

    tag = "block"

    def options(self, state: OutremerState) -> Sequence[str]:
        ready = decks.distinct(state.realms[self.seat].ready)
        spends = [""] * bool(ready) if state.content.cooperative else ready
        return [ACCEPT, *(f"block:{half}:{id}" for half in HALVES for id in spends)]

    def answer(self, state: OutremerState, choice: str) -> None:
        half, tactic = arguments(choice) or (None, "")
        if half:
            tactic = tactic or decks.sample(state, state.realms[self.seat].ready, 1)[0]
            _spend(state, self.seat, tactic)
            state.record(
                CardNoted("block", self.seat, "tactics", tactic, state.fighting.city, what=_half_in_words(state, half))
            )
        _resolve_halves(state, half)

    def prompt(self, state: OutremerState) -> str:
        return f"Spend a tactic to block half of {card_in_play(state).name}?"

    def caption(self, state: OutremerState, option: str) -> Caption:
        half, tactic = arguments(option) or ("", "")
        prospect, odds = battle_odds.after_block(state, self.seat, half, tactic)
        if not half:
            return Caption(f"No block: {prospect}", odds=odds)
        spent = state.content.card_name("tactics", tactic) if tactic else "a random tactic"
        return Caption(f"Block “{_half_in_words(state, half)}” with {spent}: {prospect}", odds=odds)


@frozen
class Volleys(Automatic):
    tag = "volleys"

    def run(self, state: OutremerState) -> None:
        battle = state.fighting
        state.change_battle(volleys=(0, 0))
        for side in (ATTACKER, DEFENDER):
            if hits := min(battle.volleys[1 - side], battle.units[side]):
                state.record(Noted("volley", battle.sides[side], battle.city, hits))
                retreats.kill(state, side, hits)


@frozen
class EndBattle(Automatic):
    tag = "end-battle"

    def run(self, state: OutremerState) -> None:
        battle = state.fighting
        attack, defence = strength.of_sides(state, battle)
        won = strength.attacker_wins(*battle.units, max(total(attack), 0) - max(total(defence), 0))
        state.record(BattleEnded(battle.sides, battle.city, attack, defence, won))
        state.push(Aftermath(won))
        if battle.units[loser := DEFENDER if won else ATTACKER]:
            retreats.rout(state, loser, battle.units[loser])


@frozen
class Aftermath(Automatic):
    tag = "aftermath"
    won: bool

    def run(self, state: OutremerState) -> None:
        battle, numbers = state.fighting, state.content.numbers
        state.battle, winner = None, battle.sides[not self.won]
        if winner and battle.great_tactics == MANEUVERS:
            gains.achieve(state, winner, "legendary")
        if self.won:
            capture(state, winner, battle.city, battle.units[ATTACKER])
            if battle.began_with == 1:
                gains.achieve(state, winner, "one-is-enough")
            if battle.most_with_zengi >= _GREAT_HOST:
                gains.achieve(state, winner, "castle")
        elif winner:
            state.add_units(battle.city, battle.units[DEFENDER])
            gains.gain(state, winner, {"influence": numbers.defence_influence}, "its defence")
            state.push(Won(winner))
        else:
            effects.change_saracens(state, battle.city, battle.units[DEFENDER])


def change_hands(state: OutremerState, city: str, holder: str, units: int) -> None:
    """The city drops a level, and loses its governor."""
    before, holy = state.cities[city], faith.holy_lands(state)
    effects.dismiss_governor(state, city)
    state.change_city(city, holder=holder, units=units, level=max(before.level - 1, 1))
    faith.note_changes(state, holy)
    if before.holder:
        state.count(before.holder, "lost")
    if city == state.content.homs:
        state.homs_shut = False


def capture(state: OutremerState, seat: str, city: str, units: int) -> None:
    before = state.cities[city]
    state.record(Noted("capture", seat, city, before.level, other=before.holder))
    gains.adjust(state, seat, {"influence": before.level})
    state.count(seat, "captures")
    change_hands(state, city, seat, units)
    state.push(Won(seat))
    effects.appoint(state, city, decks.draw(state, "governors"))


@frozen
class Won(Automatic):
    tag = "won"
    seat: str

    def run(self, state: OutremerState) -> None:
        state.count(self.seat, "wins")
        oaths.note_deed(state, self.seat, "win")
        effects.fire(state, self.seat, "win")
