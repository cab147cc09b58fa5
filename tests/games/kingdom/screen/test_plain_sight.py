"""What the screen says adds up, nothing that matters is left out of it, and its defaults give nothing away."""

import re

import pytest

from khgame import catalog
from khgame.games.kingdom.entries import Attrited, Fought, Noted
from khgame.games.kingdom.screen import guide, news
from khgame.tui.play.news import WEIGHTY
from tests.games.kingdom import build
from tests.games.kingdom.build import army, siege
from tests.games.kingdom.screen.test_prompts import besieging, marked
from tests.tui.positions import at_tiberias, play, position
from tests.tui.terminal import SMALL, playing


def column(screen):
    return " ".join(" ".join(row[46:] for row in screen.text.splitlines()).split())


def test_starvation_names_the_shift_for_a_crowd():
    besieged = army("guy", 6, at="jerusalem", inside=True)
    game = build.position(army("saladin", 10, at="jerusalem"), besieged, siege("jerusalem", 6))
    build.play(game, "press:jerusalem", "skip")
    content, (entry,) = game.state.content, build.logged(game, Attrited)
    crowd = 6 - content.charts.starvation.units_fed
    assert re.search(rf"{crowd} columns? right for the crowd", entry.line(content).details[0])


def test_pieces_are_set_up_near_the_war_and_told_in_one_line():
    game = catalog.new_game("D", 1)
    build.follow_suggestions(game, "card")
    placed = [line.text for line in news.lines(game.view(), 0) if line.text.startswith("Placed")]
    assert placed == ["Placed at Damascus: 4 units (strength 8)"]


def test_a_note_that_is_repeated_is_told_once():
    game = position()
    since = game.view().logged
    game.edit(lambda state: [state.record(Noted("restored", "muslim", power="ayyubids")) for _ in range(3)])
    told = [line.text for line in news.lines(game.view(), since) if "restored" in line.text]
    assert told == ["Ayyubids: a reduced unit is restored (3 times)"]


def test_the_fate_of_those_who_surrender_is_not_left_out_of_the_news():
    game = play(at_tiberias(dice=(6,)), "decline", "withdraw")
    since = game.view().logged
    game.choose("summon")
    lines = news.news(game.view("christian"), since).for_seat("christian").lines
    assert [line.weight for line in lines if "Raymond" in line.text] == [WEIGHTY]


@pytest.mark.parametrize(("saladin", "left"), [("damascus", 1), ("mosul", 0)])
async def test_enter_leaves_a_unit_in_a_city_that_an_enemy_can_reach(saladin, left, saves):
    game = play(position("christian", saladin=saladin), "card:c1", "activate:guy")
    async with playing(game, saves, size=SMALL) as screen:
        assert ("one unit is left" in column(screen)) == bool(left)
        await screen.press("enter")
        staying = [stack for stack in screen.position.stacks["jerusalem"] if not stack.marching]
        assert sum(units.count for stack in staying for units in stack.units) == left


async def test_enter_picks_no_vassal_out_of_a_garrison(saves):
    async with playing(play(position("christian"), "card:c1", "vassals"), saves) as screen:
        assert screen.decision.kind == "vassal"
        assert not marked(screen)


async def test_the_ways_that_a_siege_can_fall_add_up(saves):
    async with playing(play(besieging(resistance=2), "card:m2"), saves, size=SMALL) as screen:
        text = column(screen)
        whole = int(re.search(r"it falls (\d+)%", text)[1])
        parts = re.search(r"Falls (\d+)% by assault, (\d+)% by surrender", text).groups()
        assert abs(sum(map(int, parts)) - whole) <= 1


async def test_no_digit_is_drawn_before_the_place_in_question(saves):
    async with playing(play(at_tiberias(), "decline"), saves) as screen:
        assert screen.decision.kind == "defend"
        assert screen.scene.prompt.marks().lit["tiberias"] == ""


async def test_foraging_is_told_once_for_a_route_at_any_height(saves):
    game = play(position(saladin="damascus"), "card:m1", "activate:saladin", "go", "pass")
    async with playing(game, saves, size=SMALL) as screen:
        await screen.press(*"Acre")
        headlines = set()
        for height in range(8, 50):
            rows = ["".join(span.text for span in row).strip() for row in screen.scene.prompt.rows(34, height)]
            headlines.add(headline := rows[0].startswith("Foraging:"))
            whole = re.search(r"Foraging \d+: \d+% to lose steps, [\d.]+ on average(?! ?…)", " ".join(rows))
            assert not (headline and whole)
            assert headline or re.search(r"Foraging \d+: \d+%", " ".join(rows))
        assert headlines == {True, False}


async def test_winter_quarters_names_those_who_stay_in_any_case(saves):
    game = build.position(army("bohemond", 10, at="antioch"), build.held("antioch", "crusaders"), scenario="A")
    build.end_year(game)
    async with playing(game, saves, size=SMALL) as screen:
        assert screen.decision.kind == "quarter"
        assert "Staying in any case: 10 units" in column(screen)
        assert not re.search("0 of 0|them all home", column(screen))


async def test_a_suggestion_that_covers_every_power_says_so(saves):
    game = position()
    build.end_year(game)
    build.follow_suggestions(game, "muster")
    async with playing(game, saves, size=SMALL) as screen:
        assert "Suggested, for every power:" in column(screen)


async def test_enter_does_not_strand_half_a_crusade_at_sea(saves):
    game = build.position(army("richard philip", 10, at="mediterranean"), scenario="D", turn=4)
    build.play(game, "sail:mediterranean")
    assert "! No leader stays to bring out the other 5 units" in game.decision.options[0].caption.details
    async with playing(game, saves, size=SMALL) as screen:
        await screen.press("enter", *"Tyre", "enter")
        assert [stack.leaders for stack in screen.position.stacks["mediterranean"]] == [("philip",)]


def test_a_battle_s_line_in_the_news_has_its_strengths_and_dice():
    game = play(at_tiberias(dice=(5, 2)), "decline")
    since = game.view().logged
    play(game, "stand")
    while not build.logged(game, Fought):
        game.choose("pass" if "pass" in game.decision.ids else game.decision.suggestion)
    (fought,) = build.logged(game, Fought)
    figures = f"({fought.stances[0].strength} v 2, dice {fought.dice[0]} and {fought.dice[1]})"
    assert any(line.text.endswith(figures) for line in news.news(game.view("christian"), since).lines)


def test_marching_off_with_all_the_besiegers_warns_that_the_siege_ends():
    game = build.position(army("saladin", 2, at="jerusalem"), siege("jerusalem"))
    build.play(game, "activate:saladin")
    assert "the siege of Jerusalem ends" in " ".join(game.decision.options[0].caption.details)
    game.choose(next(id for id in game.decision.ids if id.startswith("drop:")))
    assert "siege" not in " ".join(game.decision.options[0].caption.details)


async def test_enter_presses_the_siege_that_is_likeliest_to_end(saves):
    armies = army("saladin", 10, at="jerusalem"), army("al-adil", 2, at="acre")
    game = build.position(*armies, siege("jerusalem", 0), siege("acre", 7))
    if game.decision.kind == "card":
        game.choose(game.decision.ids[0])
    async with playing(game, saves) as screen:
        assert marked(screen).startswith("Press the siege of Jerusalem")


def test_the_guide_teaches_the_siege_once_a_call_is_refused():
    game = play(at_tiberias(dice=(1,)), "decline", "withdraw", "summon")
    assert "A siege ends the march" in guide.lesson(game.decision, game.view("muslim"))


def test_the_guide_explains_the_card_that_is_offered():
    game = build.position(army("toulouse", 6, at="latakia"), scenario="A")
    build.begin_year(game)
    build.follow_suggestions(game, "offer-card")
    game.edit(build.having(round=0))
    assert "dealt one fewer" in guide.lesson(game.decision, game.view("christian"))


async def test_a_defender_sees_the_risk_of_each_choice_at_once(saves):
    async with playing(play(at_tiberias(), "decline"), saves, size=SMALL) as screen:
        assert "Stand and fight: win 0%" in column(screen)
        assert "Withdraw inside the walls: it yields 33%" in column(screen)
