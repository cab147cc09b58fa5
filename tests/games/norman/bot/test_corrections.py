"""The networks that correct the captain's estimates fit the figures that they are given, and keep within bounds."""

from itertools import islice
from pathlib import Path

import pytest

import khgame
from khgame.bots import make_bot
from khgame.games.norman.bot.attack_figures import AttackFigures
from khgame.games.norman.bot.corrections import CorrectedScout, networks
from khgame.games.norman.bot.place_figures import PlaceFigures
from khgame.games.norman.bot.placing import SHORTLIST, Placer
from khgame.games.norman.bot.scouting import Scout
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.values import Blow
from khgame.games.norman.bot.weights import fitted
from khgame.lab.batch import play_out
from tests.games.norman.build import play, skirmish, unit

UNSEEN = sorted((Path(__file__).parent / "battles").glob("*.toml"))


def surveyed(*units):
    return Survey(play(skirmish(*units), "battle:van").state, "south", fitted())


def test_each_network_has_a_weight_for_every_figure_and_a_row_for_every_term():
    survey = surveyed(unit("van AX 1", "1210"), unit("van A 2", "1212"), unit("foe PK 1", "1010"))
    attacks, places = AttackFigures(survey, "van", True), PlaceFigures(survey, "van", True, ())
    post, placer = next(Scout(survey, "van", True).posts("van-ax1")), Placer(survey, "van-a2", True, (), 0, None)
    fight = survey.values.fight([post.blow], "foe-pk1")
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
        return figures.odds(survey.values.fight([blow], "foe-pk1"), "foe-pk1").disordered

    assert disorders(Blow("van-mm1", "1110")) == pytest.approx(0.4)
    assert disorders(Blow("van-mm1", "1110", charging=True)) == pytest.approx((0.4 + 0.9) / 2)


def test_a_shortlist_is_of_unlike_places_with_the_best_first():
    survey = surveyed(unit("van PK 1", "1510"), unit("van PK 2", "1511"), unit("foe AX 1", "0910"))
    places = Placer(survey, "van-pk1", True, (), 0, None).places()
    assert 2 < len(places) <= SHORTLIST
    assert [place.value for place in places] == sorted((place.value for place in places), reverse=True)
    assert len({(survey.gaps[place.hex], round(place.danger, 2)) for place in places}) == len(places)


@pytest.mark.parametrize("path", UNSEEN, ids=lambda path: path.stem)
def test_in_a_battle_that_they_were_not_fitted_on_they_change_an_attack_by_a_few_points_at_most(path):
    game, changes = khgame.new_game(path, seed=1), []
    for _ in islice(play_out(game, {seat: make_bot("captain", 1, seat) for seat in game.seats}), 600):
        if game.decision and game.decision.kind == "orders" and not game.state.active.spent:
            survey, battle = Survey(game.state, game.decision.seat, fitted()), game.state.active.battle
            plain, corrected = Scout(survey, battle, True), CorrectedScout(survey, battle, True)
            for id in filter(lambda id: game.state.kind(id).attacks, game.state.fighting(battle)):
                for one, other in zip(plain.posts(id), corrected.posts(id), strict=True):
                    if one.target:
                        attack = [one.blow], one.target
                        changes.append(
                            other.worth + corrected.of_attack(*attack) - one.worth - plain.of_attack(*attack)
                        )
    assert 0.1 < max(map(abs, changes)) < 5
