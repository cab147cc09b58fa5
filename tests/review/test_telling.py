"""That a review blames the right thing, and that its words and figures agree with one another."""

import re

import pytest

from khgame.bots.pool import BotPool
from khgame.engine.analysis import TOTAL, throw
from khgame.engine.record.replay import Replay
from khgame.engine.result import Result
from khgame.review import wording
from khgame.review.examining import Comparison, compare, played_line
from khgame.review.findings import Review
from khgame.review.luck import luck_of
from khgame.review.survey import survey
from khgame.review.turning_points import is_mistake, turning_points
from khgame.tui.kit.text import TEXT
from khgame.tui.review.chart import chart_rows, chart_svg
from khgame.tui.review.story import tell
from tests.review.build import a_point, played

DIE = range(1, 7)
NOTHING = Review((), (), {}, ())


def told(point):
    return " ".join((wording.heading(point), *wording.details(point)))


@pytest.mark.parametrize(
    ("scenario", "seed", "heading", "grounds"),
    [
        (
            "st-elmo",
            1,
            "Week 3, move 40: The run of play gave Muslim 45 points",
            "ran the other way, -1.3 for Muslim in 171",
        ),
        (
            "bisignano",
            3,
            "Round 1, move 1: The run of play gave Norman 59 points",
            "were ordinary, -0.3 for Norman in 14",
        ),
    ],
)
def test_luck_is_not_blamed_for_ordinary_dice_nor_for_more_than_the_swing(scenario, seed, heading, grounds):
    replay = Replay(played(scenario, None, seed, seed))
    stretch = survey(replay).stretches[-1]
    hopeless = Comparison(stretch.before.move, "a", "b", 0.1, 0, 0, "a", 0.1)
    (point,) = turning_points(replay, [(stretch, dict.fromkeys(stretch.choosers, hopeless))])
    assert wording.heading(point) == heading and grounds in told(point)


@pytest.mark.parametrize(
    ("luck", "cost", "words"), [(1.5, -0.1, "Luck gave"), (-1, 0.1, "Luck cost"), (0.9, -0.1, "The run of play")]
)
def test_luck_is_named_only_for_unusual_dice(luck, cost, words):
    assert words in wording.heading(a_point(cause="dice", luck=luck, cost=cost))


def test_a_mistake_is_judged_from_the_dice_that_the_player_had_seen():
    """Cosenza offered 40%. On most other dice it offers all, and to besiege it would have been a blunder."""
    replay = Replay(played("calabria", 45, 1, 1))
    stretch, line = next(
        (each, line)
        for each in survey(replay).stretches
        if "norman" in each.choosers
        and (line := played_line(replay, "norman", each.before.move, each.after.move))
        and [step.label for step in line] == ["Summon Cosenza", "Besiege it"]
    )
    assert not is_mistake(compare(replay, "norman", line[0].move, stretch.after.move, "captain", 12))


@pytest.mark.parametrize("scenario", ["calabria", pytest.param("my-vassals-vassal", marks=pytest.mark.slow)])
def test_the_marshals_line_begins_with_what_a_hint_would_say(scenario):
    replay, pool, checked = Replay(played(scenario, 60, bot="random")), BotPool(), 0
    try:
        for stretch in survey(replay).stretches:
            seat, start = next(iter(stretch.choosers.items()))
            found = compare(replay, seat, start, stretch.after.move, "marshal", 2)
            if found and found.better != "Nothing":
                game = replay.game_at(found.move)
                decision, hint = game.decision_for(seat), pool.ask(game, "marshal", seat, found.move).result()
                label = replay.rules.analysis.deed(decision.options[decision.ids.index(hint)].label)
                assert found.better.split(" › ")[0] == label
                if (checked := checked + 1) == 3:
                    break
    finally:
        pool.close()
    assert checked


def test_a_headings_figure_can_be_worked_out_from_what_is_under_it():
    mistake = told(a_point(mistake=True, better="Wait", cost=0.124, expected=0.506, error=0.02))
    assert "cost Christian 12 points" in mistake and "worth 51 points, and the marshal's 63, give or take 4" in mistake
    dice = told(a_point(cause="dice", cost=-0.12, swing=0.15, draws=(0.1, 0.2)))
    assert "gave Christian 12 points" in dice and "50% → 60%" in dice and "a draw 10% → 20%" in dice
    assert "a gain of 15 points. Of the 15 points, 3 could be expected" in dice


def test_a_few_rolls_are_not_set_beside_other_games():
    six = throw("one", "Summons", "successes", [6], DIE, (6).__eq__)
    certain = throw("one", "Summons", "successes", [6], DIE, bool)
    assert "%" not in wording.verdict("one", luck_of("one", [six, *[certain] * 40]))
    assert "99% of games" in wording.verdict("one", luck_of("one", [six] * 30))


def test_rolls_are_told_in_plain_words():
    six = throw("one", "Summons", "successes", [6], DIE, (6).__eq__)
    shot = throw("one", "Shot", TOTAL, [2], DIE, harm=True)
    assert wording.rolled([six]) == "One's summons roll went well, which it does 17% of the time"
    assert wording.rolled([six] * 3) == "successes in One's 3 summons rolls: 3, where 0.5 is usual"
    assert wording.rolled([shot] * 2) == "One's 2 shot rolls averaged 2, where 3.5 is usual"
    assert wording.luck_table(luck_of("one", [shot]))[1][0] == "Shot: total, low is good"


@pytest.mark.parametrize(("scenario", "drawn"), [("civitate", True), ("st-elmo", False), ("crescent-rises", False)])
def test_a_draw_is_charted_where_there_can_be_one(scenario, drawn):
    replay = Replay(played(scenario, 60))
    review = Review(survey(replay).points, (), {}, ())
    rows = chart_rows(review, 78, 1, lambda _: TEXT, None)
    assert any("Draw" in row[0].text for row in rows) == drawn
    assert ("Draw" in chart_svg(review, dict.fromkeys(replay.seats, "red"))) == drawn


@pytest.mark.parametrize("scenario", ["my-vassals-vassal", "civitate", "A"])
def test_a_line_is_quoted_without_its_menus_odds_and_warnings(scenario):
    replay = Replay(played(scenario, 200, 1, 1))
    labels = [step.label for seat in replay.seats for step in played_line(replay, seat, 0, replay.last)]
    assert labels and not [each for each in labels if re.search(r"[%!…]|: wins|: loses|\b1 horses", each)]


@pytest.mark.parametrize(
    ("winners", "reason", "words"),
    [
        (("one",), "The scores are One +7 and Two -3.", "One victory. The scores are One +7 and Two -3."),
        (("one",), "One victory. Two has broken.", "One victory. Two has broken."),
        ((), "The scores are level.", "A draw. The scores are level."),
        (("one",), "The Two player resigned.", "The Two player resigned."),
        ((), "Draw. VP: 16.", "Draw. VP: 16."),
    ],
)
def test_the_result_names_the_winner_once(winners, reason, words):
    assert wording.outcome(Result(winners, reason).with_ranks(("one", "two"))) == words


def test_st_elmos_report_has_every_week_and_hour_and_the_maps_colours():
    story = tell(Replay(played("st-elmo", None, 2, 2)), NOTHING)
    hours = [line.text for line in story.log if line.heading == 2]
    lines = [line.text for chapter in story.chapters for line in chapter.lines]
    assert all(chapter.lines for chapter in story.chapters)
    assert hours and [each.partition(". ")[0] for each in lines if each.startswith("Hour")] == hours
    assert story.title == "Knights of Justice: St Elmo"
    picture = story.chapters[0].maps[0]
    assert all(colour in picture for colour in story.colours.values())
    assert int(re.search(r'width="(\d+)"', picture)[1]) < 1000
