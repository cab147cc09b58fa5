"""A campaign: what the chronicle records, and what each chapter takes from it."""

import json
from functools import cache
from pathlib import Path

import pytest

import khgame
from khgame import catalog
from khgame.engine.campaign import Member
from khgame.engine.game import Game
from khgame.engine.log import total
from khgame.games.outremer.chronicling import written_up
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.chronicle import FORMAT, ChapterRecord, Chronicle, StateRecord
from khgame.games.outremer.pieces import Slot
from khgame.games.outremer.rules import scoring
from khgame.games.outremer.screen.chronicle_sheet import epilogue
from khgame.match.save_folder import SaveFolder
from tests.games.outremer.build import (
    BASE,
    CRESCENT,
    MERCHANTS,
    VASSALS,
    A,
    E,
    J,
    T,
    offered,
    play,
    position,
    realm,
    until,
)

RULES = catalog.RULESETS["outremer"]
EXAMPLES = Path(__file__).parents[3] / "saves" / "examples" / "chronicles"


def begin(episode, seed=1, **members):
    return catalog.new_episode(episode, {"states": list(members)}, members, seed)


def following(game):
    return RULES.next_episode(game.state)


@cache
def first_chapter():
    return until(
        begin(RULES.first_episode(), jerusalem=Member("North"), tripoli=Member("South"), antioch=Member("East"))
    )


def set_up(game):
    return until(game, lambda game: game.state.round)


def ending(chapter=BASE, earlier=(), **facts):
    """A chapter of a campaign, at its final scoring."""
    game = position(chapter=chapter, **{"endings": ("time",)} | facts)
    state, content = game.state.clone(), game.content
    chronicle = Chronicle(format=FORMAT, id="test", players=tuple(f"P{n}" for n in range(4)), chapters=earlier)
    state.content = Content(
        content.scenario, content.seats, False, chronicle, {seat: n for n, seat in enumerate(content.seats)}
    )
    state.push(scoring.FinalScoring())
    return Game(RULES, state)


def record(*epithets, bull="the-stronghold", outcome="a", player=0):
    line = StateRecord(player=player, influence=10, rank=1, epithets=epithets, bull=bull, outcome=outcome, scored=10)
    return ChapterRecord(scenario="earlier", title="Earlier", reason="It ended.", states={J: line})


def test_the_chronicle_has_each_players_state_score_epithet_and_outcome():
    game = first_chapter()
    (chapter,) = following(game).record.chapters
    for number, seat in enumerate(game.seats):
        line, score = chapter.states[seat], game.state.scores[seat]
        assert (line.player, line.influence, line.bull) == (number, total(score.parts), game.state.bulls[seat])
        assert (line.outcome, line.scored) == (score.outcome, dict(score.parts)["bull"])
        (epithet,) = line.epithets
        assert (game.content.scenario.epithets[epithet].metal == "gold") == (seat in game.result.winners)


def test_the_booklets_example_the_wealthy_gives_shrewdness_and_outcome_1a_belligerence():
    game = ending(cities={"homs": (J, 1, 1)})
    assert len(offered(game, "epithet")) == 10
    chronicle = following(until(play(game, "epithet:the-wealthy"))).record
    assert chronicle.qualities_of(0, game.content.scenario) == {"shrewdness": 1, "belligerence": 1}


def test_joint_winners_each_pick_gold_and_the_rest_draw_two_silver_and_return_one():
    game = play(ending(seats=(J, T, A), antioch={"influence": -1}), "epithet:the-wise")
    assert (game.decision.seat, len(game.decision.ids)) == (T, 9)
    assert len(play(game, "epithet:the-just").decision.ids) == 2
    assert len(until(game).state.decks["silver"].pile) == 23


def test_a_bull_that_scores_nothing_has_no_outcome_and_equal_conditions_are_the_players_choice():
    game = ending(
        jerusalem={"bull": "the-treasury", "coins": 20},
        tripoli={
            "bull": "the-balance",
            "tally": {"steps": 14},
            "tactics": ("ladders",) * 2,
            "buildings": ("smithy", "quarry", "bazaar"),
        },
        seats=(J, T, A),
    )
    assert (game.decision.seat, game.decision.kind) == (T, "pick-outcome")
    states = following(until(play(game, "letter:b"))).record.chapters[0].states
    assert [(each.outcome, each.scored) for each in states.values()] == [("a", 6), ("high", 6), (None, 0)]


def test_epithets_follow_the_player_and_an_outcome_stays_with_the_state():
    episode = following(first_chapter())
    before = episode.record.chapters[0].states
    game = begin(episode, jerusalem=Member("South", 1), edessa=Member("North", 0), antioch=Member("West"))
    assert {seat: each.bull for seat, each in game.state.legacies.items()} == {
        seat: before[seat].bull for seat in (J, A)
    }
    set_up(game)
    assert (realm(game, J).epithets, realm(game, E).epithets) == (before[T].epithets, before[J].epithets)
    (newcomers,) = realm(game, A).epithets
    supply = game.state.decks["silver"].pile + game.state.decks["golden"].pile
    assert game.content.scenario.epithets[newcomers].metal == "silver" and len(supply) == 34 - 4
    assert {each.bull for each in before.values()}.isdisjoint(
        {*game.state.decks["bulls"].pile, *game.state.bulls.values()}
    )


def test_one_who_returns_gets_nothing_for_the_chapter_missed_and_an_unplayed_states_outcome_lapses():
    first = following(first_chapter())
    second = following(until(begin(first, jerusalem=Member("North", 0), tripoli=Member("South", 1))))
    game = begin(second, jerusalem=Member("North", 0), antioch=Member("East", 2))
    assert (second.scenario, A in game.state.legacies) == (VASSALS, False)
    assert [len(each.epithets) for each in set_up(game).state.realms.values()] == [2, 1]


@pytest.mark.slow
def test_four_players_have_just_enough_bulls_for_a_whole_campaign_and_none_is_chosen_in_the_last():
    episode, played, members = RULES.first_episode(), [], {seat: Member(seat) for seat in (J, T, A, E)}
    for seed in range(4):
        game = until(begin(episode, seed, **members), lambda game: game.decision.kind == "keep")
        played.append((episode.scenario, len(game.state.dealt[J].bulls)))
        episode = following(until(game))
        members = episode and episode.members
    assert played == [(BASE, 2), (MERCHANTS, 2), (VASSALS, 2), (CRESCENT, 1)]
    chronicle = written_up(game.content, game.view(None).position, game.result)
    assert [len(chronicle.epithets_of(player)) for player in range(4)] == [3] * 4
    assert len({each.bull for chapter in chronicle.chapters for each in chapter.states.values()}) == 16


def test_a_lost_finale_is_played_again_from_the_chronicle_as_it_stood():
    game = ending(CRESCENT, (record("the-wise"),))
    again = following(game)
    assert game.result.defeat and (again.scenario, again.record) == (CRESCENT, game.content.chronicle)
    assert not RULES.campaign_standing(game.state).goes_on
    assert following(ending(CRESCENT, endings=("zengi",))) is None


def test_a_chapter_that_is_given_up_can_be_played_again():
    game = begin(RULES.first_episode(), jerusalem=Member("North"), tripoli=Member("South"))
    game.resign(J)
    assert (following(game).scenario, following(game).record.chapters) == (BASE, ())


def test_resigning_once_the_chapter_is_scored_changes_nothing_in_the_chronicle():
    game = ending(jerusalem={"influence": 30})
    assert game.decision.kind == "pick-epithet"
    game.resign(J)
    lines = following(game).record.chapters[0].states
    assert [(each.rank, len(each.epithets)) for each in lines.values()] == [(1, 1), (2, 1)]
    assert "dagger" in lines[J].achievements


def test_the_epilogue_names_each_player_with_every_tied_quality_and_none_for_no_points():
    game = ending(CRESCENT, (record("the-wise"),), endings=("zengi",))
    first, second = epilogue(game.view(None))
    assert first.title == "P0 the Wise" and [each.partition(".")[0] for each in first.paragraphs[:-1]] == [
        "Belligerence",
        "Temperance",
    ]
    assert (first.paragraphs[-1], second.paragraphs) == ("11 influence in all.", ("1 influence in all.",))


GOLD = "the-bloody", "the-conqueror", "the-wise"
EVERYWHERE = [id for id in catalog.open_scenario(BASE)[1].sites if id != T]


@pytest.mark.parametrize(
    ("achievement", "facts", "almost"),
    [
        (
            "unlimited-power",
            {"cities": dict.fromkeys(EVERYWHERE[:3], (J, 1, 1)), J: {"bishops": [(id, 2) for id in EVERYWHERE[:5]]}},
            {J: {}},
        ),
        (
            "emperor",
            {"cities": dict.fromkeys(EVERYWHERE[:4], (J, 1, 1))},
            {"cities": dict.fromkeys(EVERYWHERE[:3], (J, 1, 1))},
        ),
        (
            "holy-see",
            {J: {"bishops": [(id, 2) for id in EVERYWHERE[:6]]}},
            {J: {"bishops": [(id, 2) for id in EVERYWHERE[:5]]}},
        ),
        ("dagger", {J: {"influence": 9}}, {J: {"influence": 9, "bishops": [(J, 2)]}}),
        ("beaten", {J: {"tally": {"lost": 2}}}, {T: {"influence": 1}}),
        ("horse", {"chapter": MERCHANTS, "rates_peaked": True}, {"rates_peaked": False}),
        (
            "riches",
            {"chapter": MERCHANTS, J: dict.fromkeys(("iron", "horses", "stone", "wine", "spice"), 1)},
            {"chapter": BASE},
        ),
        ("burn", {"chapter": VASSALS, T: {"slots": [Slot(rebel="pretender", employer=J)]}}, {T: {}}),
        ("guidelines", {"chapter": VASSALS}, {J: {"tally": {"oaths_kept": 1}}}),
        (
            "crescent-sets",
            {"chapter": CRESCENT, "endings": ("zengi",), "cities": dict.fromkeys(EVERYWHERE, (J, 1, 0))},
            {"cities": {}},
        ),
        (
            "legend",
            {"chapter": CRESCENT, "endings": ("zengi",), J: {"epithets": GOLD, "influence": 99}},
            {"endings": ("time",)},
        ),
        ("salt", {"chapter": CRESCENT, "earlier": (record(*GOLD[:2]),), "cities": {"homs": (J, 1, 1)}}, {"cities": {}}),
    ],
)
def test_an_achievement_at_the_end_is_earned_and_a_near_miss_is_not(achievement, facts, almost):
    earned = [achievement in realm(until(ending(**each))).achievements for each in (facts, facts | almost)]
    assert earned == [True, False]


def test_a_campaigns_save_reloads_and_leads_the_list_until_it_has_a_sequel(tmp_path):
    folder, game = SaveFolder(tmp_path), first_chapter()
    khgame.save(game, tmp_path / "first.json")
    assert following(khgame.load(tmp_path / "first.json")) == following(game)
    assert (folder.latest().name, folder.sequel(tmp_path / "first.json")) == ("first", None)
    second = begin(following(game), **following(game).members)
    second.resign(J)
    khgame.save(second, tmp_path / "second.json")
    khgame.save(game, tmp_path / "copy.json")
    assert folder.latest().name == folder.sequel(tmp_path / "first.json").name == "second"
    assert "North, South, East" in folder.latest().standing


def test_a_game_of_another_branch_is_no_sequel(tmp_path):
    def given_up(after, name):
        game = begin(following(after), **following(after).members)
        game.resign(J)
        khgame.save(game, tmp_path / name)
        return game

    given_up(given_up(first_chapter(), "a1.json"), "a2.json")
    given_up(first_chapter(), "b1.json")
    folder = SaveFolder(tmp_path)
    assert (folder.sequel(tmp_path / "a1.json").name, folder.sequel(tmp_path / "b1.json")) == ("a2", None)


def test_a_chronicle_from_a_later_release_is_refused_by_name(tmp_path):
    khgame.save(first_chapter(), path := tmp_path / "game.json")
    data = json.loads(path.read_text())
    data["content"]["chronicle"]["format"] = FORMAT + 1
    path.write_text(json.dumps(data))
    with pytest.raises(khgame.KhgameError, match="chronicle: it is of format 2, from a later release"):
        khgame.load(path)


def test_the_example_campaign_still_goes_on_with_all_that_it_recorded():
    """The file is what an earlier release wrote. If this fails, keep its ids or add a migration: never change it."""
    episode = following(khgame.load(EXAMPLES / "outremer-1-before-the-finale.json"))
    game = set_up(begin(episode, **episode.members))
    assert (episode.scenario, episode.names) == (CRESCENT, ("North", "South", "East"))
    assert [len(chapter.states) for chapter in game.content.chronicle.chapters] == [2, 2, 2]
    assert [len(each.epithets) for each in game.state.realms.values()] == [3, 3]
    scenario = game.content.scenario
    assert all(episode.record.qualities_of(player, scenario) for player in range(3))
