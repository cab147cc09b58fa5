import pytest

from khgame.tui.kit.text import Ink
from khgame.tui.kit.theme import SEAT_COLOURS, Theme


@pytest.mark.parametrize("theme", [Theme(), Theme("256"), Theme("256", light=True), Theme("16")])
@pytest.mark.parametrize("part", ["", "-dark", "-badge", "-far", "-text"])
def test_four_seats_and_the_neutrals_each_have_their_own_colour(theme, part):
    assert len({theme.colour(family + part) for family in (*SEAT_COLOURS, "neutral")}) == 5


def test_a_game_adds_colours_to_one_theme_alone():
    theme, plain = Theme(), Theme("none")
    for each in (theme, plain):
        each.add_colours({"moat": ("#102030", 17, 153, None, "reverse")})
    assert theme.style(Ink(back="moat")).bgcolor.name == "#102030"
    assert plain.style(Ink(back="moat")).reverse
    theme.add_colours({"moat": ("#405060", 17, 153, None)})
    assert theme.style(Ink(back="moat")).bgcolor.name == "#405060"
    with pytest.raises(KeyError):
        Theme().colour("moat")
