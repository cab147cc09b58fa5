"""Each scenario's victory conditions, at their edges."""

import pytest

from tests.games.kingdom.build import end_year, held, opening, position, score

C, M, DRAW = ("christian",), ("muslim",), ()
JERUSALEM, CAIRO = held("jerusalem", "crusaders"), held("cairo", "crusaders")


def verdict(scenario, christian, muslim, *parts, without=None):
    scores = [score(side, points) for side, points in (("christian", christian), ("muslim", muslim)) if points]
    turns = opening(scenario).content.scenario.turns
    return end_year(position(*parts, *scores, scenario=scenario, turn=turns, without=without)).result


@pytest.mark.parametrize(
    ("scenario", "christian", "muslim", "parts", "winners"),
    [
        ("A", 13, None, [JERUSALEM], C),
        ("A", 12, None, [JERUSALEM], DRAW),
        ("A", 20, None, [], DRAW),
        ("A", 11, None, [], DRAW),
        ("A", 10, None, [JERUSALEM], M),
        ("B", 25, 8, [], C),
        ("B", 24, 9, [], M),
        ("B", 24, 8, [], DRAW),
        ("B", 25, 9, [], DRAW),
        ("D", 19, 24.5, [], C),
        ("D", 18, 25, [], M),
        ("D", 18, 24.5, [], DRAW),
        *(
            (scenario, *case)
            for scenario in "EF"
            for case in [
                (12, 16, [CAIRO], C),
                (11, 16, [CAIRO], DRAW),
                (12, 16, [], DRAW),
                (13, 16, [], C),
                (12, 17, [], M),
                (13, 17, [], DRAW),
            ]
        ),
        ("H", 32, 40, [], C),
        ("H", 31, 41, [], M),
        ("H", 31, 40, [], DRAW),
        ("J", 19, 17, [], C),
        ("J", 18, 18, [], M),
        ("J", 18, 17, [], DRAW),
    ],
)
def test_a_side_wins_if_it_alone_meets_its_conditions(scenario, christian, muslim, parts, winners):
    assert verdict(scenario, christian, muslim, *parts).winners == winners


@pytest.mark.parametrize(
    ("christian", "muslim", "cairo", "winners"),
    [
        (26, 14, "jerusalem", C),
        (25, 14, "jerusalem", DRAW),
        (26, 14, "seljuks", M),
        (26, 13, "seljuks", DRAW),
        (26, 14, "fatimids", DRAW),
    ],
)
def test_c_either_side_needs_cairo(christian, muslim, cairo, winners):
    assert verdict("C", christian, muslim, held("cairo", cairo), without="civil-war").winners == winners


@pytest.mark.parametrize(
    ("points", "winners", "name"),
    [
        (23, C, "Mongol major"),
        (22, C, "Mongol minor"),
        (18, C, "Mongol minor"),
        (17, DRAW, "Draw"),
        (15, DRAW, "Draw"),
        (14, M, "Muslim minor"),
        (12, M, "Muslim minor"),
        (11, M, "Muslim major"),
    ],
)
def test_g_has_five_bands_of_christian_vp(points, winners, name):
    result = verdict("G", points, None)
    assert result.winners == winners
    assert result.reason.startswith(name)


@pytest.mark.parametrize("scenario", "EFHJ")
def test_a_side_that_starts_on_its_target_does_not_win_before_the_last_turn_ends(scenario):
    assert end_year(position(scenario=scenario)).result is None
