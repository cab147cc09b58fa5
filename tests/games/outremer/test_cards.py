"""Every card does what its text says, and every outcome of every bull can be had."""

from collections import Counter

import pytest
from attrs import evolve

from khgame import catalog
from khgame.engine.game import Game
from khgame.games.outremer import card_text
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.terms import GOODS, ORDERS
from khgame.games.outremer.pieces import Legacy, Raid, Slot
from khgame.games.outremer.rules import effects, in_force, measures, outcomes, scoring, setup, strength, turns
from tests.games.outremer.build import (
    BASE,
    CRESCENT,
    MERCHANTS,
    VASSALS,
    A,
    J,
    T,
    city,
    new_round,
    offered,
    play,
    position,
    realm,
    store,
    until,
)

SCENARIO = catalog.open_scenario(BASE)[1].scenario
CHAPTERS = {"base": BASE, "merchants": MERCHANTS, "vassals": VASSALS, "crescent": CRESCENT}
HELD = "buildings", "tactics", "governors", "rescripts", "spies", "epithets", "events"
EFFECTS = [
    (kind, id, at) for kind in HELD for id, card in SCENARIO.cards(kind).items() for at in range(len(card.effects))
]
HALVES = [
    (kind, id, half)
    for kind in ("tactics", "saracen_tactics", "commander")
    for id in SCENARIO.cards(kind)
    for half in ("top", "bottom")
]


def rich(card):
    """Jerusalem leads in everything, can pay for anything, and has something for each verb to work on."""
    held = {
        "coins": 9,
        **dict.fromkeys(GOODS, 3),
        "influence": -1,
        "bishops": [(J, 2), ("acre", 2)],
        "tokens": {"muster": "basic", "build": "basic"},
        "tally": {"enhanced": 4},
    }
    cities = {J: (J, 1, 1), "acre": (J, 2, 2), "tadmur": (J, 1, 2), "tortosa": (T, 1, 0)}
    game = position(chapter=CHAPTERS[card.set], cities=cities, jerusalem=held, tripoli={"coins": 9}, last=J)
    state = game.state.clone()
    state.change(
        J, buildings=("arsenal", "citadel"), tactics=("ladders",), slots=(Slot("gatekeeper", T),), rescripts=("alms",)
    )
    state.zengi = "homs" * state.content.cooperative
    state.rates = dict.fromkeys(state.rates, 2)
    return game, state


def settle(game, state):
    """Take the first choice of every question that the effect asks."""
    state.stack.insert(1, turns.Turn(T, True))
    state.change(T, rescripts=("alms",))
    game = Game(game.rules, state)
    while (game.decision.seat, game.decision.kind) != (T, "turn"):
        game.choose(game.decision.ids[0])
    return game.state


def holdings(state, seat):
    held = state.realms[seat]
    counted = {"units": measures.units(state, seat), "steps": held.tally.get("steps", 0), "spies": len(held.spies)}
    return Counter(
        {
            "influence": held.influence,
            "coins": held.coins,
            "rescripts": len(held.rescripts),
            "any": sum(held.goods.values()),
        }
        | counted
        | dict(held.goods)
    )


def check_gain(before, after, effect, seat):
    times = measures.multiplier(before, J, effect)
    assert times
    for thing, count in effect.gain.items():
        paid = effect.pay.get(thing, 0)
        change = holdings(after, seat)[thing] - holdings(before, seat)[thing] + paid
        # The track's spaces may add to what the card gives.
        assert change >= count if "steps" in effect.gain and thing != "steps" else change == count * times


def put_in_force(state, kind, id, card):
    if kind == "governors":
        state.change_city(J, governor=id)
    elif kind == "spies":
        state.change(J, slots=(Slot(rebel=id, employer=T) if card.rebel else Slot(id, T),))
    elif kind == "events":
        state.event = id
    elif kind == "rescripts" or getattr(card, "metal", "") == "gold":
        state.change(J, played=((kind, id),))
    else:
        state.change(J, **{kind: (*getattr(state.realms[J], kind), id)})


@pytest.mark.quick_cases(30)
@pytest.mark.parametrize(("kind", "id", "at"), EFFECTS)
def test_each_effect_of_each_card_does_what_it_says(kind, id, at):
    card = SCENARIO.cards(kind)[id]
    effect, (game, bare) = card.effects[at], rich(card)
    bare.change(J, slots=() if kind == "spies" else bare.realms[J].slots)
    before, seat = bare.clone(), T if effect.who in ("target", "employer", "rival") else J
    put_in_force(before, kind, id, card)
    assert card_text.of_effect(effect).lower() in card_text.of_card(card).lower()
    if effect.bonus:
        assert {
            name: in_force.bonus(before, seat, name) - in_force.bonus(bare, seat, name) for name in effect.bonus
        } == effect.bonus
        return
    if effect.on == "end":
        cards = [dict(scoring.score(each, J).parts)["cards"] for each in (bare, before)]
        assert cards[1] - cards[0] - getattr(card, "influence", 0) == measures.multiplier(before, J, effect) > 0
        return
    state = before.clone()
    if effect.on:
        effects.fire(state, T if effect.on.startswith("target_") else J, effect.on.removeprefix("target_"))
    else:
        state.push(effects.Resolve(effect, J, card.name))
    after = settle(game, state)
    check_gain(before, after, effect, seat)
    assert list(after.realms[J].tokens.values()).count("enhanced") == effect.enhance
    assert max(each.unrest for each in after.cities.values()) == effect.unrest
    assert len(before.realms[J].slots) - len(after.realms[J].slots) == bool(effect.unmask)
    assert after.cities["aleppo"].units - before.cities["aleppo"].units == effect.saracens
    assert {colour: rate - 2 for colour, rate in after.rates.items() if rate != 2} == effect.rate
    assert bool(after.bonds) == effect.oaths
    assert (after.content.sites[after.zengi].colour if after.zengi else None) == effect.zengi


@pytest.mark.quick_cases(20)
@pytest.mark.parametrize(("kind", "id", "half"), HALVES)
def test_each_half_of_each_tactic_does_what_it_says(kind, id, half):
    card = SCENARIO.cards(kind)[id]
    effect, (game, before), side = getattr(card, half), rich(card), int(kind != "tactics")
    before.change_city(J, units=0)
    before.change_city("acre", units=0)
    if (kind, half) == ("commander", "top"):
        before.raid = Raid("tadmur")
    else:
        before.battle = evolve(strength.opening(before, J, "damascus", 5), units=(5, 6))
    state = before.clone()
    state.push(effects.Resolve(effect, "" if side else J, card.name))
    after = settle(game, state)
    for owed in after.battle.owed if after.battle else ():
        (state := after.clone()).stack.pop()
        state.push(effects.Offer(owed.seat, owed.effect, owed.source))
        after = settle(game, state)
    check_gain(before, after, effect, J)
    if before.raid:
        assert after.raid.extra == effect.power
        return
    units = [after.battle.units[each] - before.battle.units[each] for each in (side, 1 - side)]
    assert (*units, after.battle.edge[side], after.battle.volleys[side]) == (
        effect.rally,
        -effect.kill - effect.rout,
        effect.edge,
        effect.volley,
    )
    assert holdings(before, J)["any"] - holdings(after, J)["any"] == sum(effect.pay.values()) - effect.gain.get(
        "any", 0
    )


@pytest.mark.parametrize(
    ("kind", "id", "text"),
    [
        ("buildings", "palace", "At the end, gain 1 influence per 2 buildings. Scores 3."),
        ("tactics", "night-watch", "Against Saracens, kill 2 / edge 2."),
        ("spies", "toll-keeper", "-1 tax for the target. +1 tax."),
        ("governors", "melisende", "At Income, if you alone lead in buildings, gain 2 influence."),
        (
            "events",
            "arms-embargo",
            "Trade rates: iron +1. You must pay 1 iron: gain 1 influence; if you cannot, lose 2 influence.",
        ),
        ("epithets", "the-wealthy", "Once a game, gain 5 coins."),
    ],
)
def test_a_cards_text_is_made_from_its_effects(kind, id, text):
    assert card_text.of_card(SCENARIO.cards(kind)[id]) == text


def test_a_lead_must_be_alone_and_a_tie_for_last_goes_to_the_later_in_initiative():
    state = position(cities={J: (J, 1, 4, "roger-of-the-principate")}).state
    assert not measures.guards_hold(state, J, SCENARIO.governors["roger-of-the-principate"].effects[0])
    game = new_round("secret-dealings", seats=(J, T, A), jerusalem={"influence": 1})
    assert [realm(game, seat).coins for seat in (J, T, A)] == [0, 0, 2]


def test_a_golden_epithet_is_a_free_action_once_a_game():
    game = position(
        turns.Turn(J), jerusalem={"epithets": ("the-wealthy", "the-bold"), "tokens": dict.fromkeys(ORDERS, "basic")}
    )
    assert offered(game, "epithet") == ["the-wealthy"]
    assert (store(play(game, "epithet:the-wealthy")), offered(game, "epithet")) == ({"coins": 5}, [])


def inheriting(chapter=VASSALS, seats=(J, T), **legacies):
    """Set-up, from the outcomes on. Each is a bull's number and "a", "low" or "high"."""
    rules, content = catalog.open_scenario(chapter, {"states": seats})
    state, bulls = (
        setup.set_up(Content(content.scenario, content.seats), "test"),
        {each.number: id for id, each in SCENARIO.bulls.items()},
    )
    state.legacies = {seat: Legacy(bulls[number], tier) for seat, (number, tier) in legacies.items()}
    state.stack = []
    state.push(outcomes.InheritAll(), setup.AfterOutcomes())
    return Game(rules, state)


def gained(game):
    """What Jerusalem has over a usual start, once it has taken the first of every choice."""
    while game.decision.kind != "keep":
        play(game, game.decision.ids[0])
    state, held, plain = game.state, realm(game), inheriting()
    cards = Counter(
        f"{kind} {SCENARIO.cards(kind)[id].tier}"
        for kind in ("buildings", "tactics", "rescripts", "spies")
        for id in getattr(held, kind)
        if SCENARIO.cards(kind)[id].tier or kind == "spies"
    )
    found = {
        "coins": held.coins - 6,
        "cities": {id: city(game, id) for id in state.cities if city(game, id) != city(plain, id)},
        "bishops": [each for each, _ in held.bishops][1:] if held.bishops[0][0] == J else [held.bishops[0][0]],
        "workshops": {id: each.workshops for id, each in state.cities.items() if each.workshops},
        "tokens": dict(held.tokens),
        "space": state.shields[J] - plain.state.shields[J],
        "cards": sorted(cards.elements()),
    }
    return {name: value for name, value in found.items() if value}


def more(*ids):
    return {id: ("", 3 if id == "homs" else 2, 6 if id == "homs" else 5) for id in ids}


NEAR = "tadmur", "acre"
#: The booklet's table. Where cards are random, their kind and the tiers that they may have.
TABLE = {
    (1, "a"): {"coins": -2, "cities": {"homs": (J, 1, 2), **more("apamea", "aleppo", "baalbek", "damascus")}},
    (1, "low"): {"cards": [("buildings", 1, 2)]},
    (1, "high"): {"coins": -2, "cards": [("buildings", 3, 4)]},
    (2, "a"): {"coins": -2, "cities": {"apamea": (J, 1, 1), **more(A, "turbessel", "tortosa", "homs")}},
    (2, "low"): {"cards": [("tactics", 1, 2)] * 2},
    (2, "high"): {"cards": [("tactics", 3, 4)]},
    (3, "a"): {"coins": -2, "cities": {"tadmur": (J, 1, 1), **more("edessa", "aleppo", "damascus")}},
    (3, "low"): {"cards": [("buildings", 1)]},
    (3, "high"): {"cards": [("buildings", 1)], "cities": {J: (J, 2, 4)}},
    (4, "a"): {"coins": -1, "bishops": ["homs"]},
    (4, "low"): {"cities": dict.fromkeys(NEAR, ("", 1, 4))},
    (4, "high"): {"cities": dict.fromkeys((*NEAR, "damascus"), ("", 1, 1))},
    (5, "a"): {"coins": 4},
    (5, "low"): {"cards": [("rescripts", 1)]},
    (5, "high"): {"cards": [("rescripts", 2)]},
    (6, "a"): {"coins": -1, "bishops": [J, J]},
    (6, "low"): {"cards": [("spies", 0)]},
    (6, "high"): {"cards": [("spies", 0)] * 2},
    (7, "a"): {"workshops": {J: ("spice",)}},
    (7, "low"): {"cards": [("buildings", 1, 2)]},
    (7, "high"): {"coins": -1, "cards": [("buildings", 1, 2), ("tactics", 1, 2), ("tactics", 1, 2)]},
    (8, "a"): {"cities": {J: (J, 1, 8)}},
    (8, "low"): {"coins": -1, "bishops": ["tadmur"]},
    (8, "high"): {"coins": -1, "bishops": ["damascus"]},
    (9, "a"): {"cards": [("tactics", 1, 2)] * 2},
    (9, "low"): {"workshops": {"damascus": ("iron",)}},
    (9, "high"): {"workshops": {"damascus": ("iron",), J: ("iron",)}},
    (10, "a"): {"cities": {J: (J, 1, 6)}, "bishops": [J]},
    (10, "low"): {"coins": 1},
    (10, "high"): {"coins": 2},
    (11, "low"): {"workshops": {J: ("wine",)}},
    (11, "high"): {"coins": -2, "workshops": {J: ("wine", "wine")}},
    (12, "a"): {"cards": [("buildings", 1)], "bishops": [J], "cities": {J: (J, 1, 5)}},
    (12, "low"): {"tokens": {"march": "basic"}},
    (12, "high"): {"tokens": {"march": "enhanced"}},
    (13, "a"): {"cards": [("buildings", 1)] * 2},
    (14, "a"): {"coins": 2, "workshops": {J: ("iron",)}},
    (14, "low"): {"tokens": {"preach": "basic"}},
    (14, "high"): {"tokens": {"preach": "enhanced"}},
    (15, "a"): {"cards": [("tactics", 1)] * 4},
    (15, "low"): {"cards": [("buildings", 1)]},
    (15, "high"): {"cards": [("buildings", 1)] * 2},
    (16, "a"): {"cards": [("buildings", 1, 2)]},
    (16, "low"): {"coins": 1},
    (16, "high"): {"coins": 2},
}


@pytest.mark.parametrize("outcome", TABLE, ids=str)
def test_each_outcome_is_as_in_the_booklets_table(outcome):
    found, expected = gained(inheriting(jerusalem=outcome)), dict(TABLE[outcome])
    cards = zip(found.pop("cards", []), expected.pop("cards", []), strict=True)
    assert all(card in {f"{kind} {tier}" for tier in tiers} for card, (kind, *tiers) in cards)
    assert found == expected


def colours(game, kind):
    return [SCENARIO.cards(kind)[id].colours for id in getattr(realm(game), kind) if SCENARIO.cards(kind)[id].tier]


def test_outcomes_with_colours_keep_to_them():
    assert colours(play(inheriting(jerusalem=(7, "low")), "branch:1", "colour:stone"), "tactics") == [("stone",)] * 2
    assert len(set(colours(play(inheriting(jerusalem=(13, "a")), "branch:1"), "tactics"))) == 2
    game = inheriting(jerusalem=(11, "a"))
    assert [game.state.cities[J].workshops] == colours(game, "buildings")
    assert offered(inheriting(jerusalem=(14, "a")), "colour") == ["iron", "horses", "stone"]


@pytest.mark.parametrize(("tier", "space"), [("low", 4), ("high", 6)])
def test_steps_at_set_up_gain_the_tracks_bonuses_and_count_for_no_bull(tier, space):
    game = inheriting(jerusalem=(13, tier))
    assert (game.state.shields[J], realm(game).coins, realm(game).tally) == (space, 7, {})


def test_outcomes_go_from_the_lowest_number_so_that_4b_overrides_the_units_of_1a():
    game = inheriting(jerusalem=(4, "high"), tripoli=(1, "a"))
    assert (city(game, "damascus"), city(game, "baalbek"), game.state.homs_shut) == (("", 1, 1), ("", 2, 5), True)


def test_homs_from_an_outcome_enhances_nothing_until_it_reaches_level_three():
    held = {"stone": 5, "tokens": {"build": "basic", "preach": "basic"}, "rescripts": ("alms",)}
    game = position(turns.Turn(J), cities={"homs": (J, 2, 2)}, homs_shut=True, jerusalem=held)
    assert "homs" not in game.decision.ids
    assert "homs" in play(game, "order:build", "raise:homs", "done").decision.ids


def test_whoever_starts_in_homs_puts_zengi_in_a_linked_city():
    game = inheriting(CRESCENT, tripoli=(1, "a"))
    assert (game.decision.seat, offered(game, "to")) == (T, ["apamea", "aleppo", "baalbek", "damascus"])


def test_the_raid_tokens_come_as_they_were_ordered_in_private():
    game = inheriting(jerusalem=(10, "low"))
    assert game.decision.private and game.view(T).position.peeked == ()
    order = [int(each) for each in offered(game, "token")][::-1]
    play(game, *(f"token:{each}" for each in order[:2]))
    shown = [game.state.token]
    for round in (1, 2):
        shown.append(until(game, lambda game, round=round: game.state.token_round > round).state.token)
    assert shown == order


@pytest.mark.parametrize(("tier", "choices"), [("low", [(T, 2), (A, 2)]), ("high", [])])
def test_outcome_16b_hands_out_the_governors(tier, choices):
    game = until(inheriting(seats=(J, T, A), jerusalem=(16, tier)), lambda game: game.decision.kind == "hand-out")
    drawn = offered(game, "governor")
    for id in drawn:
        if game.decision.kind == "hand-out":
            play(game, f"governor:{id}")
    assert len(drawn) == 3 and [(each.seat, len(each.ids)) for each in game.pending if each.kind == "keep"] == choices
    governors = until(game, lambda game: game.decision.kind == "pick-epithet").state.cities
    assert governors[J].governor == drawn[0] and (
        choices or {governors[T].governor, governors[A].governor} == set(drawn[1:])
    )


def test_governors_that_are_being_handed_out_are_secret_and_so_is_the_one_kept():
    game = until(inheriting(seats=(J, T, A), jerusalem=(16, "low")), lambda game: game.decision.kind == "hand-out")
    assert game.decision.private and len({game.resample(T, seed).decision.ids[0] for seed in range(10)}) > 1
    until(game, lambda game: game.decision.kind == "keep")
    assert len({game.resample(T, seed).state.dealt[J].governors for seed in range(10)}) > 1


@pytest.mark.parametrize(("chapter", "count"), [(BASE, 0), (MERCHANTS, 1), (VASSALS, 2), (CRESCENT, 3)])
def test_a_chapter_on_its_own_draws_outcomes_and_silver_epithets(chapter, count):
    state = until(catalog.new_game(chapter, 3), lambda game: game.state.round).state
    assert [len(each.epithets) for each in state.realms.values()] == [count] * 4
    assert len(state.decks["silver"].pile) == 24 - 8 * count
    assert len(state.legacies) == 4 * bool(count) and {each.tier for each in state.legacies.values()} <= {"a", "high"}
    assert not {each.bull for each in state.legacies.values()} & {*state.bulls.values(), *state.decks["bulls"].pile}
