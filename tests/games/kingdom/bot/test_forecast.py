"""The marshal's forecast and score, and choices that it should get right by them."""

from operator import mul
from pathlib import Path
from random import Random

import pytest

import khgame
from khgame.bots import Seat, make_bot
from khgame.bots.trials import spread_worlds
from khgame.games.kingdom.bot.cache import PositionCache
from khgame.games.kingdom.bot.forecast import Layer, network
from khgame.games.kingdom.bot.scoring import WIN, score
from tests.games.kingdom.build import army, asked, position, siege
from tests.games.kingdom.build import score as vp

SCENARIOS = sorted((Path(__file__).parent / "scenarios").glob("*.toml"))
HANDS = {"hand": ["1", "2", "3", "4"], "enemy_hand": ["5", "6", "7", "8"]}


def falls(*parts, **settings):
    return network().fates(position(*parts, **HANDS, **settings).state)["jerusalem", "muslim"].taken


def test_a_layer_gives_weighted_sums():
    dice = Random(1)
    *weights, figures = ([dice.uniform(-3, 3) for _ in range(50)] for _ in range(21))
    expected = [base + sum(map(mul, row, figures)) for base, row in enumerate(weights)]
    assert Layer(weights, range(20)).sums(figures) == pytest.approx(expected)
    layer = Layer(weights, [0] * 20)
    assert layer.sums(figures, layer.raised(range(20)), 0) == pytest.approx([max(each, 0) for each in expected])


def test_a_city_is_the_likelier_to_fall_the_nearer_the_army_and_the_further_the_siege():
    far, near = (falls(army("saladin", 12, at=space), turn=6, round=4) for space in ("mosul", "nablus"))
    breached = falls(army("saladin", 12, at="jerusalem"), siege("jerusalem", 0), turn=6, round=4)
    assert far < near < breached


def test_a_garrison_and_an_army_at_hand_each_make_a_city_safer():
    saladin = army("saladin", 8, at="nablus")
    empty = falls(saladin, turn=6, round=4)
    assert falls(saladin, army("guy", 4, at="jerusalem"), turn=6, round=4) < empty
    assert falls(saladin, army("guy", 10, at="jaffa"), turn=6, round=4) < empty


def test_the_score_follows_the_victory_conditions_and_is_the_same_from_either_side():
    won, drawn, lost = (
        position(army("guy", 2, at="acre"), vp("christian", christian), vp("muslim", muslim), turn=6, round=7).state
        for christian, muslim in ((24, 14), (15, 20), (8, 31))
    )
    assert score(won, "christian") > 0.8 * WIN and score(lost, "christian") < -0.8 * WIN
    assert abs(score(drawn, "christian")) < 0.3 * WIN
    assert score(won, "muslim") == -score(won, "christian")


def test_the_marshal_takes_an_open_city_on_the_last_card():
    game = position(army("saladin", 12, at="nablus"), vp("muslim", 21), turn=6, round=7)
    bot, chosen = make_bot("marshal-easy", 1), []
    while game.decision and "summon" not in chosen:
        chosen.append(bot.choose(Seat(game, game.decision.seat)))
        place = game.decision.place
        game.choose(chosen[-1])
    assert chosen[-1] == "summon" and game.content.worth[place] == 5


def test_a_victory_that_names_open_country_can_be_scored(tmp_path):
    needs = 'needs = [{ if = "holds", spaces = ["syrian-desert"] }, { if = "vp", side = "muslim", at_least = 9 }]'
    (tmp_path / "open.toml").write_text(f'base = "D"\n[[add.victory]]\nname = "Open"\nwinner = "muslim"\n{needs}\n')
    game = khgame.new_game(tmp_path / "open.toml", seed=1)
    assert "syrian-desert" not in game.content.worth
    assert score(game.state, "muslim") == score(khgame.new_game("D", seed=1).state, "muslim")


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_the_marshal_and_the_squire_play_a_card_in_an_unfamiliar_scenario(path):
    game = khgame.new_game(path, seed=1)
    bots = dict(zip(game.seats, (make_bot("marshal-easy", 1), make_bot("squire", 1)), strict=True))
    while game.decision and not (game.state.round == 2 and asked(game) == "card"):
        game.choose(bots[game.decision.seat].choose(Seat(game, game.decision.seat)))
    assert len(game.state.discards + game.state.removed) >= 2 or game.result


def test_the_worlds_of_one_search_share_what_is_worked_out_about_their_position():
    worked = []
    cache = PositionCache(lambda state, side: worked.append(side))
    worlds = spread_worlds(Seat(khgame.new_game("D", seed=1), "muslim"), 1, range(1, 7))
    for _ in range(8):
        cache(next(worlds).state, "muslim")
    assert worked == ["muslim"]
