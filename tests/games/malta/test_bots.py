"""Positions with a plainly right answer, and whole sieges."""

import pytest

import khgame
from khgame.bots import Seat, make_bot
from khgame.games.malta.bot import scoring
from khgame.games.malta.entries import Fought, HourBegan
from khgame.games.malta.rules import camp, engineers, garrisons, sequence
from khgame.games.malta.rules.fire import Bombard
from khgame.games.malta.rules.moves import Move
from khgame.games.malta.rules.shock import Shock
from khgame.lab.batch import play_out
from tests.games.malta.build import ANGELO, ELMO, logged, siege, storm, until

ARMY = {"janissaries": 6, "spahis": 10, "sailors": 10}
NINE = dict.fromkeys(ELMO, "knights mercenaries militia")
BATTERIES = {"0621": "battery", "0721": "battery", "0522": "battery", "0821": "battery"}


def played(game):
    """To the Track Pulse."""
    return until(game, lambda decision, _: decision.kind in ("track", "next-hour"))


def choice(game, name="captain"):
    return make_bot(name, 1).choose(Seat(game, game.decision.seat))


def test_every_gun_is_sited_where_it_can_fire_and_is_then_left_there():
    game = played(
        siege(camp.SiteGuns("muslim"), sequence.Recover(), camp={"battery": 7, "sailors": 1}, christians=NINE)
    )
    sites = dict.fromkeys(game.state.muslims, "battery")
    assert len(logged(played(siege(Bombard("muslim"), muslims=sites, christians=NINE, dice=(1,) * 14)), Fought)) == 7
    assert choice(siege(camp.SiteGuns("muslim"), muslims=sites, christians=NINE)) == "done"


def test_the_guns_finish_a_wall_before_they_begin_another():
    game = siege(Bombard("muslim"), muslims={"0821": "battery"}, damage={"0725": 3})
    assert choice(game) == "fire:battery.1:0725"


@pytest.mark.parametrize("name", ["captain", "marshal-easy"])
def test_the_muslim_storms_a_breach_before_a_thin_garrison_and_in_the_last_week_whatever_stands(name):
    facts = {"camp": ARMY, "terms": {"objectives": ("st-elmo",), "weeks": (1, 2)}}
    assert choice(siege(christians={"0625": "militia militia"}, breaches=ELMO[:2], **facts), name) == "storm"
    assert choice(siege(christians={"0625": "militia " * 3}, week=2, **facts), name) == "storm"


def test_the_muslim_does_not_storm_whole_walls_that_are_well_held():
    held = NINE | dict.fromkeys(("1819", "1715"), "knights militia militia")
    assert choice(siege(christians=held, camp=ARMY)) == "end-week"


@pytest.mark.parametrize(("garrison", "answer"), [({"0625": "militia"}, "go-on"), (NINE, "end-week")])
def test_an_hour_is_bought_only_to_finish_a_garrison(garrison, answer):
    held = garrison | dict.fromkeys(("1819", "1715"), "knights militia militia")
    assert (
        choice(storm(christians=held, muslims={"0524": "janissaries"}, camp=ARMY, breaches=ELMO, stormed=6)) == answer
    )


def test_attackers_combine_on_the_breach():
    muslims = {"1918": "janissaries", "1919": "janissaries"}
    men = dict.fromkeys(("1817", "1818", "1819"), "militia militia")
    game = played(storm(Shock("muslim"), christians=men, muslims=muslims, breaches=["1818"], dice=(1, 1)))
    assert [(entry.hex, entry.strength) for entry in logged(game, Fought)] == [("1818", 24)]


def test_the_muslim_walks_into_an_empty_fort():
    game = played(storm(Move("muslim"), sequence.EndHour(), muslims={"0622": "spahis"}, breaches=["0624"]))
    assert game.state.fallen == {"st-elmo"}


def test_the_christian_mans_a_threatened_breach_with_a_knight_in_the_stack():
    men = {"1618": "knights militia militia militia", "1518": "militia militia"}
    state = played(storm(Move("christian"), christians=men, muslims={"2119": "janissaries"}, breaches=["1819"])).state
    assert "knights.1" in state.christians["1819"]


def test_the_christian_waits_out_a_bombardment_where_the_guns_cannot_see():
    guns = {"2218": "battery", "2219": "battery", "2217": "battery"}
    game = siege(
        garrisons.Redeploy("christian"), christians={"1818": "knights militia", "1819": "militia"}, muslims=guns
    )
    assert played(game).state.christians.keys().isdisjoint({"1817", "1818", "1819"})


def test_the_christian_blocks_the_moat_before_a_breach():
    game = played(siege(engineers.PlaceObstacles("christian"), christians=NINE, breaches=["0624"]))
    assert game.state.obstacles <= set(game.content.harbour.foot["0624"]) and len(game.state.obstacles) == 2


def test_the_christian_leaves_a_ruin_while_he_has_men_for_st_angelo():
    men = NINE | {"1318": "knights spanish spanish"}
    game = siege(
        garrisons.Redeploy("christian"), christians=men, muslims=BATTERIES, breaches=ELMO, fallen=["birgu", "senglea"]
    )
    assert played(game).view(None).position.strongpoints["st-elmo"].units == 1


def test_the_score_knows_that_weeks_men_and_walls_matter():
    def chance(**facts):
        last_stand = {"christians": dict.fromkeys(ANGELO, "knights spanish"), "fallen": ["st-elmo", "birgu", "senglea"]}
        guns = dict.fromkeys(("0716", "0717", "0718", "0818", "0819", "0916", "1415"), "battery")
        return scoring.chance(siege(**last_stand | {"muslims": guns, "camp": ARMY, "week": 12} | facts).state)

    assert chance(week=10) > chance() > chance(week=14)
    assert chance(christians={"1218": "militia"}) > chance() > chance(camp={"sailors": 3})
    assert chance(damage=dict.fromkeys(ANGELO, 3)) > chance()


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["great-siege", "st-elmo", "birgu-and-senglea"])
def test_the_captain_beats_random_play_from_either_side(scenario):
    wins = 0
    for seed in range(10):
        game = khgame.new_game(scenario, seed=seed)
        own = game.seats[seed % 2]
        list(
            play_out(game, {seat: make_bot("captain" if seat == own else "random", seed, seat) for seat in game.seats})
        )
        wins += own in game.result.winners
        assert own == "christian" or logged(game, HourBegan)
    assert wins >= 9
