"""The networks that correct the captain's estimates fit the figures that they are given, and keep within bounds."""

from itertools import islice
from pathlib import Path

import pytest

import khgame
from khgame.bots import make_bot
from khgame.games.norman.bot.attack_figures import AttackFigures
from khgame.games.norman.bot.corrections import CorrectedScout, networks
from khgame.games.norman.bot.fights import Blow
from khgame.games.norman.bot.place_figures import PlaceFigures
from khgame.games.norman.bot.placing import SHORTLIST, Placer
from khgame.games.norman.bot.scouting import Scout
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.weights import fitted
from khgame.games.norman.special.exits import Exit
from khgame.lab.batch import play_out
from tests.games.norman.build import play, skirmish, unit

UNSEEN = sorted((Path(__file__).parent / "battles").glob("*.toml"))


def surveyed(*units):
    return Survey(play(skirmish(*units), "battle:van").state, "south", fitted())


def lone_attacks(scout, units):
    posts = [post for id in units for post in scout.posts(id) if post.target]
    return [post.worth + scout.of_attack([post.blow], post.target) for post in posts]


def test_each_network_has_a_weight_for_every_figure_and_a_row_for_every_term():
    survey = surveyed(unit("van AX 1", "1210"), unit("van A 2", "1212"), unit("foe PK 1", "1010"))
    attacks, places = AttackFigures(survey, "van", True), PlaceFigures(survey, "van", True, ())
    post, placer = next(Scout(survey, "van", True).posts("van-ax1")), Placer(survey, "van-a2", True, (), 0, None)
    fight = survey.values.fights.fight([post.blow], "foe-pk1")
    of_hex, of_unit = attacks.post_terms(post)
    shot, rest = (places.of_place("van-a2", each[0]) for each in (placer.shots(), placer.places()))
    given = {
        "enemy": (attacks.of_enemy("foe-pk1"), attacks.fight_terms([post.blow], fight, attacks.odds(fight, "foe-pk1"))),
        "hex": (attacks.of_hex(post.hex), [*of_hex, "repulse"]),
        "unit": (attacks.of_unit("van-ax1"), of_unit),
        "place": (shot, [1]),
    }
    assert list(shot) == list(rest)
    assert given.keys() == networks().keys()
    for name, (figures, terms) in given.items():
        network, inputs = networks()[name], len(figures) + len(attacks.setting()) + 1
        assert {len(row) for row in network["hidden"]} == {inputs}
        assert [len(row) for row in network["terms"]] == [inputs + len(network["hidden"])] * len(terms)


def test_the_odds_of_a_charge_on_pikes_lie_between_those_of_a_charge_and_a_shock():
    survey = surveyed(unit("van MM 1", "1310"), unit("foe PK 1", "1010"), unit("foe AX 2", "1014"))
    figures = AttackFigures(survey, "van", True)

    def disorders(blow):
        return figures.odds(survey.values.fights.fight([blow], "foe-pk1"), "foe-pk1").disordered

    assert disorders(Blow("van-mm1", "1110")) == pytest.approx(0.4)
    assert disorders(Blow("van-mm1", "1110", charging=True)) == pytest.approx((0.4 + 0.9) / 2)


def test_a_shortlist_is_of_unlike_places_with_the_best_first():
    survey = surveyed(unit("van PK 1", "1510"), unit("van PK 2", "1511"), unit("foe AX 1", "0910"))
    places = Placer(survey, "van-pk1", True, (), 0, None).places()
    assert 2 < len(places) <= SHORTLIST
    assert [place.value for place in places] == sorted((place.value for place in places), reverse=True)
    assert len({(survey.gaps[place.hex], round(place.danger, 2)) for place in places}) == len(places)


@pytest.mark.parametrize("path", UNSEEN, ids=lambda path: path.stem)
def test_in_a_battle_that_they_were_not_fitted_on_they_overturn_close_judgements_but_no_clear_one(path):
    game, estimates = khgame.new_game(path, seed=1), []
    for _ in islice(play_out(game, {seat: make_bot("captain", 1, seat) for seat in game.seats}), 600):
        if game.decision and game.decision.kind == "orders" and not game.state.active.spent:
            survey, battle = Survey(game.state, game.decision.seat, fitted()), game.state.active.battle
            units = [id for id in game.state.fighting(battle) if game.state.kind(id).attacks]
            both = [lone_attacks(scout(survey, battle, True), units) for scout in (Scout, CorrectedScout)]
            estimates += zip(*both, strict=True)
    overturned = [abs(plain) for plain, corrected in estimates if plain * corrected < 0]
    assert 0 < max(overturned) < 2 < max(abs(plain) for plain, _ in estimates)


def test_a_runner_has_a_shortlist_when_many_hexes_are_equally_near_its_exit():
    units = unit("van MM 1", "1210"), unit("rear PK 1", "1914"), unit("foe PK 1", "1002")
    game = play(skirmish(*units, special=(Exit(battle="van", hexes="0101-0120", points=3),)), "battle:van")
    places = Placer(Survey(game.state, "south", fitted()), "van-mm1", True, (), 0, None).places()
    assert [place.hex[:2] for place in places] == ["04"] * SHORTLIST


def test_a_battle_whose_last_unit_has_been_shot_away_ends_its_orders():
    game = play(skirmish(unit("van A 1", "1210"), unit("rear PK 1", "1914"), unit("foe A 1", "1010")), "battle:van")
    game.edit(lambda state: state.change("van-a1", status="retired"))
    assert game.rules.policy.answer(game.state, game.decision.ids, None)[0] == "done"


def test_it_shoots_at_the_enemy_for_whom_it_chose_its_place():
    game, plans, shots = khgame.new_game("hastings", seed=1), {}, []
    while decision := game.decision:
        choice, plan = plans[decision.seat] = game.rules.policy.answer(
            game.state, decision.ids, plans.get(decision.seat, (0, None))[1]
        )
        if decision.kind == "fire" and plan.target:
            shots.append(choice == f"at:{plan.target}")
        game.choose(choice)
    assert len(shots) > 8
    assert all(shots)


def test_horse_that_attack_into_a_marsh_count_on_being_disordered():
    units = unit("van MM 1", "1110"), unit("foe PK 1", "1010")
    values = Survey(skirmish(*units, ground={"1010": "m"}).state, "south", fitted()).values
    blows = [Blow("van-mm1", "1110")]
    harm, _ = values.harm("foe-pk1", "shock", values.fights.modifier(blows, "foe-pk1")[0] - 2)
    assert values.of_attack(blows, "foe-pk1") == pytest.approx(harm - values.risked(blows, "foe-pk1"))
