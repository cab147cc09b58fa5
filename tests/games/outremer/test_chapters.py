"""Trade rates, oaths and rebels, and Zengi."""

from collections import Counter

import pytest

import khgame
from khgame import catalog
from khgame.games.outremer.entries import BattleEnded, RaidJudged, ZengiLed
from khgame.games.outremer.pieces import Bond, Slot
from khgame.games.outremer.rules import in_force, raids, scoring, sequence, strength, turns, zengi
from tests.games.outremer.build import (
    CRESCENT,
    MERCHANTS,
    VASSALS,
    A,
    E,
    J,
    T,
    attacking,
    city,
    logged,
    new_round,
    offered,
    ordering,
    pay,
    play,
    position,
    realm,
    saracens_hold,
    stack_deck,
    store,
    until,
)

RATES = {"iron": 1, "horses": 3, "stone": 2, "wine": 1}
FOUR = J, T, E, A


def deck(game, name):
    """The set and tier of each card of a deck and its row of the market."""
    cards = game.content.scenario.cards(name.partition("_")[0])
    return Counter(
        (cards[id].set, cards[id].tier) for id in game.state.decks[name].pile + game.state.market.get(name, ())
    )


@pytest.mark.parametrize(
    ("chapter", "name", "made_of"),
    [
        (MERCHANTS, "buildings_low", {("base", 1): 12, ("base", 2): 8, ("merchants", 1): 4}),
        (MERCHANTS, "buildings_high", {("merchants", 3): 8, ("base", 4): 2}),
        (MERCHANTS, "tactics_high", {("merchants", 3): 8, ("base", 4): 2}),
        (MERCHANTS, "events", {("merchants", 0): 8}),
        (VASSALS, "rescripts_low", {("base", 1): 16, ("vassals", 1): 4}),
        (VASSALS, "rescripts_high", {("vassals", 2): 12}),
        (VASSALS, "spies", {("base", 0): 14, ("vassals", 0): 6}),
        (CRESCENT, "tactics_low", {("base", 1): 12, ("base", 2): 8, ("crescent", 1): 4, ("crescent", 2): 4}),
        (CRESCENT, "tactics_high", {("crescent", 3): 8, ("base", 4): 2}),
    ],
)
def test_each_chapter_builds_its_decks_as_the_booklet_says(chapter, name, made_of):
    assert deck(khgame.new_game(chapter, seed=1), name) == made_of


# The Merchants of the Levant.


def test_the_booklets_example_scorched_earth_costs_six_coins_at_a_rate_of_three():
    facts = {"chapter": MERCHANTS, "rates": RATES, "market": {"tactics_low": ["scorched-earth"]}}
    assert "scorched-earth" not in offered(ordering("muster", jerusalem={"coins": 5}, **facts), "buy")
    game = play(ordering("muster", jerusalem={"coins": 6}, **facts), "buy:scorched-earth")
    assert (store(game), game.state.traded, realm(game).tactics[-1]) == ({}, {"horses": 6}, "scorched-earth")


def test_the_booklets_example_five_two_none_and_nine_coins_set_rates_of_two_one_one_and_three():
    game = position(sequence.Income(), chapter=MERCHANTS, rates=RATES, traded={"iron": 5, "horses": 2, "wine": 9})
    assert (game.state.rates, game.state.traded) == ({"iron": 2, "horses": 1, "stone": 1, "wine": 3}, {})


def test_each_automa_token_puts_two_coins_on_its_arms_good():
    game = position(sequence.Income(), chapter=MERCHANTS, automa=("march", "march", "build"), traded={"stone": 1})
    assert game.state.rates == {"iron": 1, "horses": 2, "stone": 1, "wine": 1}


def test_a_boost_is_bought_at_its_rate_and_goods_in_store_pay_as_usual():
    game = pay(ordering("march", chapter=MERCHANTS, rates=RATES, jerusalem={"coins": 4, "horses": 1}), "boost", "boost")
    assert (store(game), game.state.traded) == ({"coins": 1}, {"horses": 3})


def test_for_any_good_the_payer_picks_the_colour_to_buy():
    game = play(new_round("fair-at-acre", chapter=MERCHANTS, rates=RATES, jerusalem={"coins": 3}), "accept")
    assert offered(game, "buy") == ["iron:any", "stone:any", "wine:any"]
    assert play(game, "buy:stone:any", "buy:wine:any").state.traded == {"stone": 2, "wine": 1}


def test_an_event_changes_rates_within_one_to_three():
    assert list(new_round("pirates", chapter=MERCHANTS, rates=RATES).state.rates.values()) == [2, 3, 3, 2]
    assert list(new_round("glut", chapter=MERCHANTS, rates=RATES).state.rates.values()) == [1, 2, 1, 1]


def test_a_demand_must_be_paid_by_whoever_can_and_a_rescript_need_not_be_used():
    held = {J: {"coins": 2}, T: {"coins": 1}, A: {"rescripts": ("alms",)}}
    game = new_round("arms-embargo", chapter=MERCHANTS, seats=(J, T, A), **held)
    assert (store(game), store(game, T)) == ({"influence": 1}, {"influence": -2, "coins": 1})
    assert (game.decision.seat, game.decision.ids) == (A, ("accept", "decline"))


# My Vassal's Vassal.


def test_each_state_holds_three_oaths_and_two_seats_have_none_that_needs_a_third():
    for states, total in (((J, T), 11), ((J, T, A), 14)):
        state = khgame.new_game(VASSALS, seed=1, options={"states": states}).state
        assert [len(hand) for hand in state.oaths.values()] == [3] * len(states)
        assert len(state.decks["oaths"].pile) == total - 3 * len(states)


def test_the_booklets_example_each_state_is_the_sovereign_of_the_next_and_the_last_has_no_vassal():
    game = new_round("homage", chapter=VASSALS, seats=FOUR, shields={J: 11, T: 7, E: 6, A: 0})
    assert [(each.seat, each.sealed) for each in game.pending] == [(J, True), (T, True), (E, True)]
    asked = [each.ids[-1] for each in game.pending]
    play(game, *asked[:2])
    assert game.view(A).position.bonds == () and realm(game).coins == 0
    bonds = play(game, asked[2]).view(None).position.bonds
    assert [(each.sovereign, each.vassal, f"oath:{each.oath}") for each in bonds] == list(
        zip((J, T, E), (T, E, A), asked, strict=True)
    )


def sworn(oath, start=position, *steps, **more):
    """Jerusalem owes this oath to Tripoli."""
    game = start(*steps, chapter=VASSALS, seats=(J, T, A), bonds=(Bond(T, J, oath),), **more)

    def deal(state):
        cards = Counter(state.content.cards_in_play["oaths"]) - Counter([oath])
        state.oaths = dict.fromkeys(state.oaths, ())
        state.decks = {**state.decks, "oaths": type(state.decks["oaths"])(tuple(sorted(cards.elements())))}

    game.edit(deal)
    return game


def test_an_oath_that_is_paid_gains_three_and_one_and_makes_peace():
    held = {"coins": 3, "tokens": {"march": "basic"}}
    game = sworn("aid-in-silver", position, turns.Turn(J), jerusalem=held, cities={"acre": (T, 1, 1)})
    assert "acre" in offered(play(game.clone(), "order:march"), "march")
    play(game, "oath")
    assert (store(game), store(game, T)) == ({"influence": 3}, {"influence": 1, "coins": 3})
    assert "acre" not in offered(game, "march") and "oath has been kept" in game.decision.refusals[0].reason


def test_an_oath_can_ask_for_points_of_an_order():
    game = play(sworn("pray-for-me", ordering, "preach"), "step")
    warnings = {each.id: each.caption.warning for each in game.decision.options}
    assert "too few points" in warnings["step"] and "not kept" in warnings["done"]
    game = play(sworn("pray-for-me", ordering, "preach"), "oath")
    assert (game.state.order.points, realm(game).influence, realm(game, T).tally["steps"]) == (1, 3, 2)


@pytest.mark.parametrize(("target", "asked"), [(A, True), (T, False)])
def test_a_deed_counts_only_against_a_third_state(target, asked):
    game = sworn("watch-my-rival", position, turns.Turn(J), jerusalem={"spies": ("clerk",)})
    assert (play(game, "spy:clerk", f"on:{target}:0").decision.kind == "count-deed") == asked


@pytest.mark.parametrize(("holder", "asked"), [(A, True), (T, False), ("", False)])
def test_an_attack_or_a_bishop_counts_only_in_a_third_states_city(holder, asked):
    cards, cities = catalog.open_scenario(VASSALS)[1].scenario.oaths, {"acre": (holder, 1, 1)}
    oath = {card.task.deed: id for id, card in cards.items()}
    attack = sworn(oath["attack_third"], ordering, "march", cities=cities | {J: (J, 1, 5)})
    for option in ("march:acre", "send:jerusalem:2", "go"):
        if option in attack.decision.ids:
            play(attack, option)
    sermon = sworn(oath["bishop_to_third"], ordering, "preach", cities=cities, jerusalem={"bishops": [(J, 1)]})
    play(sermon, next(id for id in sermon.decision.ids if id.endswith(":jerusalem:1")), "to:acre")
    assert [game.decision.kind == "count-deed" for game in (attack, sermon)] == [asked, asked]


def test_a_refusal_is_final_and_a_broken_oath_scores_minus_two():
    steps = turns.Turn(J), sequence.EndRound()
    game = sworn("watch-my-rival", position, *steps, jerusalem={"spies": ("clerk", "herald")}, event="homage", round=6)
    play(game, "spy:clerk", "on:antioch:0", "decline", "spy:herald", "on:antioch:1")
    assert (
        dict(game.state.scores[J].parts)["broken oaths"] == -2 and dict(game.state.scores[T].parts)["broken oaths"] == 0
    )


def test_a_starting_oath_asks_nothing_and_comes_back():
    game = play(new_round("homage", chapter=VASSALS), "oath:")
    until(game, lambda game: game.state.round == 4)
    assert [len(hand) for hand in game.state.oaths.values()] == [3, 3]
    assert "oaths_broken" not in realm(game, T).tally and game.decision.ids[0] == "oath:"


def test_a_rebel_goes_in_an_empty_slot_or_on_a_spy_aimed_at_its_employer():
    slots = (Slot("toll-keeper", J), Slot("clerk", A), Slot(rebel="pretender", employer=A))
    game = position(
        turns.Turn(J), chapter=VASSALS, seats=(J, T, A), jerusalem={"spies": ("brigands",)}, tripoli={"slots": slots}
    )
    assert in_force.bonus(game.state, J, "tax") == -1
    assert offered(play(game, "spy:brigands"), "on") == ["tripoli:0", "antioch:0"]
    state = play(game, "on:tripoli:0").state
    assert (in_force.bonus(state, J, "tax"), in_force.bonus(state, T, "march"), in_force.bonus(state, J, "march")) == (
        0,
        -2,
        0,
    )


def test_a_rebel_is_quelled_for_its_price_and_the_spy_beneath_is_active_again():
    held = {"coins": 2, "slots": (Slot("toll-keeper", T, "mutinous-garrison", T),)}
    game = play(position(turns.Turn(J), chapter=VASSALS, jerusalem=held), "quell:0")
    assert (realm(game).slots, store(game), game.state.decks["spies"].discards) == (
        (Slot("toll-keeper", T),),
        {},
        ("mutinous-garrison",),
    )


def test_no_spy_goes_on_top_of_a_rebel_but_an_inquest_can_remove_one():
    rebels = tuple(Slot(rebel=id, employer=T) for id in ("brigands", "pretender", "idle-masons"))
    game = position(
        turns.Turn(J), chapter=VASSALS, jerusalem={"slots": rebels, "spies": ("clerk",), "rescripts": ("inquest",)}
    )
    assert offered(game, "spy") == []
    assert offered(play(game, "play:inquest", "state:jerusalem", "slot:1"), "spy") == ["clerk"]


# The Crescent Rises.


def test_zengi_starts_in_homs_and_the_bulls_are_open():
    game = until(khgame.new_game(CRESCENT, seed=5), lambda game: game.decision.kind == "pick-epithet")
    assert game.state.zengi == "homs" and all(face.bull for face in game.view(None).position.states.values())


def test_no_state_may_attack_another():
    assert "acre" not in offered(ordering("march", chapter=CRESCENT, cities={"acre": (T, 1, 0)}), "march")


@pytest.mark.parametrize(
    ("start", "colour", "held", "end"),
    [
        ("homs", "iron", (), "aleppo"),
        ("aleppo", "iron", (), "aleppo"),
        ("turbessel", "iron", (), "aleppo"),
        ("homs", "iron", ("aleppo",), A),
        ("damascus", "wine", ("baalbek",), "turbessel"),
        ("damascus", "stone", ("apamea", "tadmur"), "homs"),
        ("damascus", "stone", ("apamea", "tadmur", "homs"), "damascus"),
    ],
)
def test_zengi_goes_to_the_nearest_saracen_city_of_the_colour(start, colour, held, end):
    state = position(chapter=CRESCENT, zengi=start, cities=dict.fromkeys(held, (J, 1, 1))).state
    assert zengi.destination(state, colour) == end


@pytest.mark.parametrize(("units", "where"), [(7, "baalbek"), (6, "acre")])
def test_zengi_joins_a_raid_beside_him_and_stays_if_the_city_falls(units, where):
    cities = {"acre": (J, 1, units), "baalbek": ("", 2, 1)}
    game = position(
        turns.Turn(J),
        raids.Reinforce(),
        chapter=CRESCENT,
        zengi="baalbek",
        cities=cities,
        jerusalem={"rescripts": ("alms",)},
        token_round=4,
    )
    (raid,) = logged(play(stack_deck(game, "commander", "miners-of-khurasan"), "done"), RaidJudged)
    assert (dict(raid.power)["Zengi"], game.state.zengi) == (2, where)
    assert game.state.decks["commander"].discards == ("miners-of-khurasan",)


def against_zengi(units, card, zengi="acre", tactics=("close-ranks",), **more):
    game = attacking(
        "acre", units, chapter=CRESCENT, zengi=zengi, jerusalem={"tactics": tactics, **more.pop(J, {})}, **more
    )
    return stack_deck(saracens_hold(game, card), "commander", "forced-march", "blockade")


def test_zengi_leads_the_first_saracen_tactic_before_the_block_and_not_the_second():
    game = play(against_zengi(3, "town-militia"), "pass")
    assert (game.decision.kind, game.state.battle.edge) == ("block", (0, 1))
    assert len(logged(play(game, "accept", "pass", "accept"), ZengiLed)) == 1


def test_a_middle_effect_calls_him_and_then_adds_two_units_and_he_stays_where_they_win():
    game = play(against_zengi(2, "pigeon-post", "homs"), "pass", "accept")
    assert (game.state.zengi, game.state.battle.units, game.state.battle.edge) == ("acre", (2, 3), (0, 2))
    assert (city(play(game, "pass", "block:bottom:"), "acre")[2], game.state.zengi) == (5, "acre")


def test_a_block_spends_a_random_tactic_and_a_commander_card_marks_their_block():
    game = play(against_zengi(3, "town-militia", tactics=("advance", "archers")), "pass")
    assert {realm(play(game.resample(None, seed), "block:top:")).spent for seed in range(12)} == {
        ("advance",),
        ("archers",),
    }
    game = stack_deck(against_zengi(3, "naphtha", "homs", ("spear-wall", "advance")), "commander", "forced-march")
    assert (play(game, "play:spear-wall").state.battle.units, game.state.battle.edge) == ((3, 2), (0, 0))


def test_zengi_retreats_with_the_last_unit_or_alone_where_the_attacker_says():
    game = play(against_zengi(9, "cut-the-supplies"), "pass", "accept", "pass", "accept", "to:damascus")
    assert (game.state.zengi, city(game, "damascus")[2]) == ("damascus", 6)
    game = against_zengi(3, "naphtha", tactics=("night-watch",), cities={"acre": ("", 2, 2)})
    play(stack_deck(game, "commander", "blockade"), "play:night-watch")
    assert play(game, "to:baalbek").state.zengi == "baalbek"


def test_with_nowhere_to_go_he_is_destroyed_and_every_state_gains_five():
    cities = {"damascus": (T, 1, 1), "baalbek": (T, 1, 1)}
    game = play(against_zengi(9, "cut-the-supplies", cities=cities), "pass", "accept", "pass", "accept")
    assert (game.state.zengi, game.state.endings, realm(game, T).influence) == ("", ("zengi",), 5)
    assert logged(game, BattleEnded)[0].won


@pytest.mark.parametrize(
    ("seats", "faith", "shut"),
    [
        ((J, T), 2, False),
        ((J, T), 3, True),
        ((J, A), 2, True),
        ((J, T, A), 3, False),
        ((J, T, A), 4, True),
        (FOUR, 7, False),
    ],
)
def test_with_few_states_a_holy_land_with_faith_enough_shuts_its_gates_to_him(seats, faith, shut):
    state = position(
        chapter=CRESCENT, seats=seats, zengi="acre", jerusalem={"bishops": [("damascus", 1)] * faith}
    ).state
    assert {"baalbek", "damascus"} - set(zengi.refuges(state, "acre")) == ({"damascus"} if shut else set())


@pytest.mark.parametrize(("city", "influence"), [("homs", -3), ("", 0)])
def test_while_he_is_at_large_each_income_costs_influence(city, influence):
    assert realm(position(sequence.Income(), chapter=CRESCENT, zengi=city), T).influence == influence


def test_his_saracens_are_stronger_in_every_battle():
    numbers = khgame.new_game(CRESCENT).content.numbers
    state = position(chapter=CRESCENT, numbers={"saracen_defence": numbers.saracen_defence}).state
    assert strength.totals(state, strength.opening(state, J, "acre", 4)) == (4, 3 + 2 + 2)


@pytest.mark.parametrize(
    ("seats", "round", "influence", "endings", "finale"),
    [
        ((J, T), 3, 58, ("zengi",), "A great victory"),
        ((J, T), 3, 57, ("zengi",), "A minor victory"),
        (FOUR, 6, 236, ("time",), "A minor victory"),
        (FOUR, 6, 235, ("time",), "A defeat"),
        ((J, T), 3, 99, ("zengi", "defeated"), "A defeat"),
    ],
)
def test_the_two_objectives_decide_the_finale_for_everybody(seats, round, influence, endings, finale):
    game = position(
        scoring.FinalScoring(),
        chapter=CRESCENT,
        seats=seats,
        round=round,
        endings=endings,
        jerusalem={"influence": influence},
    )
    result = game.result
    assert result.reason.startswith(finale) and not result.draw
    assert (result.winners, result.defeat) == (((), True) if finale == "A defeat" else (game.seats, False))


def test_to_resign_the_last_chapter_is_a_defeat_for_both():
    game = position(chapter=CRESCENT)
    game.resign(T)
    assert game.result.defeat and not game.result.winners
