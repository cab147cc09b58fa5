"""The guided battle: what it teaches, that it fits, and that it ends."""

from collections import defaultdict
from functools import cache

import pytest

import khgame
from khgame import catalog
from khgame.bots import Seat, make_bot
from khgame.games.norman.screen import guide
from khgame.tui.kit.actions import Keymap
from khgame.tui.kit.text import fold
from tests.games.norman.build import battle, blows, eliminate, flight, moved, play, skirmish, unit
from tests.tui.terminal import SMALL, playing


def lesson(game):
    return guide.lesson(game.decision, game.view(game.decision.seat))


@cache
def taught():
    """The Normans' lessons in a battle between captains."""
    game, bot, lessons = khgame.new_game("civitate", seed=1), make_bot("captain", 1, "norman"), []
    while game.decision and (game.decision.seat != "norman" or lesson(game)):
        lessons += [lesson(game)] * (game.decision.seat == "norman")
        game.choose(bot.choose(Seat(game, game.decision.seat)))
    return " ".join(dict.fromkeys(lessons))


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize("topic", ["flight points", "flank", "line", "leader", "clock", "rall", "disordered"])
def test_a_guided_battle_teaches_what_wins(topic):
    assert topic in taught().lower()


def test_every_lesson_fits_three_rows_of_a_small_screen():
    hastings = moved(
        battle("hastings"),
        harold_pk1={"status": "disordered", "shield_wall": False},
        harold_pk2={"status": "retired", "shield_wall": False},
        harold_pk3="0510",
    )
    eliminate(hastings, *hastings.content.roster["boulogne"][:10])
    play(hastings, "pass", "battle:harold")
    lessons = [*guide._PLAIN.values(), guide.closing_word(hastings.view(None))]
    for view, seat in ((hastings.view(None), "saxon"), (battle("civitate").view(None), "norman")):
        lessons += [each for more in guide._BY_SITUATION.values() for each in more(guide._Situation(view, seat))]
    assert len(set(lessons)) >= 26
    keys = defaultdict(lambda: "[.]", accept=f"[{Keymap().shown('accept')}]")
    assert [each for each in lessons if len(fold(each.format_map(keys), 72)) > 3] == []
    assert {*guide._PLAIN, *guide._BY_SITUATION} <= catalog.RULESETS["norman"].steps.keys()


def test_the_flank_that_it_teaches_is_the_one_that_is_rolled():
    game = skirmish(unit("van PK 1", "1010", facing="north-east"), unit("foe PK 1", "1011"))
    play(game, "battle:van", "done", "done", "pass", "pass", "battle:van")
    said = lesson(game)
    play(game, "done", "shock:van-pk1:foe-pk1", "done", dice=[2])
    assert f"a flank is {blows(game)[0][0]['flank']:+}" in said


def test_a_retired_unit_brings_the_lesson_on_standards_and_rallying_it_wins_the_point_back():
    game = skirmish(unit("van PK 1", "1010"), unit("van PK 2", "1910", status="retired"), unit("foe PK 1", "0202"))
    assert "activate their Standard" in lesson(game) and flight(game, "south") == 1
    assert flight(play(game, "standard:van", "rally"), "south") == 0


async def test_the_guide_ends_with_a_closing_word_after_its_lessons(saves):
    game = skirmish(unit("van PK 1", "1010"), unit("foe PK 1", "0202"), clock=20)
    play(game, *["pass"] * 11)
    async with playing(game, saves, SMALL, guided=True) as screen:
        assert "The clock falls" in screen.text
        await screen.press("n")
        assert "That was the last lesson." in screen.text
        await screen.press("1")
        assert "Guide" not in screen.text


async def test_the_guide_has_a_closing_word_when_the_battle_ends_first(saves):
    game = skirmish(unit("van PK 1", "1010"), unit("foe PK 1", "0202"), clock=1)
    async with playing(play(game, "pass"), saves, SMALL, guided=True) as screen:
        await screen.press("n")
        assert screen.decision is None and "The battle is over" in screen.text
