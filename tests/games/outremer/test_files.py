"""Chapter files, options, and the commands that show them."""

import json
from pathlib import Path

import pytest

import khgame
from khgame import catalog
from khgame.cli import main
from tests.games.outremer.build import BASE, until


def variant(tmp_path, *lines, base=BASE):
    path = tmp_path / "mine.toml"
    path.write_text("\n".join((f'base = "{base}"', *lines)) + "\n", encoding="utf-8")
    return path


def test_the_terrain_is_as_printed():
    found = {}
    for id, site in catalog.open_scenario(BASE)[1].sites.items():
        for terrain in site.terrain:
            found.setdefault(terrain, set()).add(id)
    assert found == {
        "harbour": {"acre", "antioch", "tortosa", "tripoli"},
        "mountains": {"damascus", "jerusalem", "homs"},
        "forest": {"tripoli", "turbessel", "homs", "edessa"},
        "desert": {"aleppo", "baalbek", "tadmur"},
        "river": {"antioch", "apamea", "jerusalem", "edessa"},
    }


@pytest.mark.parametrize(
    ("states", "message"),
    [
        ("jerusalem", "name 2 or more"),
        ("edessa,edessa", "each once"),
        ("jerusalem,tripolis", "did you mean 'tripoli'"),
        ("", "unknown state"),
    ],
)
def test_the_states_must_be_two_or_more_that_exist(states, message):
    with pytest.raises(khgame.KhgameError, match=message):
        khgame.new_game(BASE, options={"states": states})


def test_a_card_of_ones_own_is_played_saved_and_told_in_words(tmp_path):
    effect = "{ if = { cities = 1 }, pay = { coins = 9 }, gain = { spice = 1 }, else = { influence = -1 } }"
    card = f'events.tithe = {{ name = "[b]Tithe", set = "mine", effects = [{effect}] }}'
    game = khgame.new_game(variant(tmp_path, card, 'decks.events = [{ set = "mine" }]'), seed=1)
    until(game, lambda game: game.decision.kind == "plan")
    khgame.save(game, tmp_path / "game.json")
    loaded = khgame.load(tmp_path / "game.json")
    assert [each.influence for each in loaded.state.realms.values()] == [-1] * 4
    (line,) = (each for each in loaded.view(None).lines() if each.text == "Event: [b]Tithe.")
    assert line.details == ("With 1 city, you must pay 9 coins: gain 1 spice; if you cannot, lose 1 influence.",)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("buildings.smithy.effects = [{ kill = 1 }]", "kill: it would do nothing here"),
        ('buildings.smithy.effects = [{ on = "income" }]', "it has no verb"),
        ('buildings.smithy.effects = [{ on = "target_win", gain = { coins = 1 } }]', "only a spy has a target"),
        ('buildings.smithy.effects = [{ on = "income", bonus = { tax = 1 } }]', "an effect of its own"),
        ('buildings.smithy.effects = [{ on = "end", gain = { coins = 1 } }]', "only gain influence"),
        ("buildings.smithy.effects = [{ iff = { coins = 1 }, gain = { coins = 1 } }]", "did you mean 'if'"),
        ("buildings.smithy.effects = [{ gain = { steps = -1 } }]", "steps cannot be lost"),
        ("buildings.smithy.cost = { gold = 1 }", "unknown value 'gold'"),
        ("saracen_tactics.sally.top = { gain = { coins = -1 } }", 'add who = "enemy"'),
        ("spies.clerk.effects = [{ gain = { coins = 1 } }]", "needs `on`"),
        ('decks.spies = [{ set = "nothing" }]', "none of the spies"),
        ("decks.events = []", "it needs 1 card"),
        ("numbers.rounds = 7", "one for each of the 7 rounds"),
        ("numbers.max_units = 99", "outside the limits"),
        ("cities.acre.x = 5", "too near Tripoli"),
        ('cities.acre.zone = "centre"', "just one"),
        ('links = [["acre", "homz"]]', "did you mean 'homs'"),
        ('links = [["acre", "homs"]]', "no links join it"),
        ('states.edessa.capital = "antioch"', "another state has it too"),
        ('finale.zengi = "homs"', "decks.commander"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, line, message):
    with pytest.raises(khgame.KhgameError, match=r"mine\.toml:\d") as raised:
        khgame.new_game(variant(tmp_path, line))
    assert message in str(raised.value)


def test_show_lists_the_chapters_rules_and_every_card_in_play(capsys):
    assert main(["show", "my-vassals-vassal", "--option", "terrain=on", "--option", "states=edessa,tripoli"]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert all(
        words in text
        for words in ("A broken oath scores -2", "Desert: Each retreat", "Pretender: A rebel", "16. The Great Works")
    )
    assert "Kingdom of Jerusalem" not in text and "Horse Fair" not in text


def test_the_odds_of_an_attack_rise_with_its_units_and_its_tactics(capsys):
    def wins(*flags):
        assert main(["odds", "saracens", "--defenders", "3", "--json", *flags]) == 0
        return list(json.loads(capsys.readouterr().out)["wins"].values())

    plain, armed, led = wins(), wins("--tactic", "Spear Wall"), wins("--zengi", "--scenario", "crescent-rises")
    assert plain == sorted(plain) and (plain[0], plain[-1]) == (0, 1)
    assert armed[5] > plain[5] > led[5]


def test_the_example_in_the_reference_plays(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "outremer" / "chapter-files.md").read_text(encoding="utf-8")
    (path := tmp_path / "lean.toml").write_text(page.split("```toml\n")[1].split("```")[0], encoding="utf-8")
    game = khgame.new_game(path, seed=1)
    assert "famine" in game.state.decks["events"].pile and game.state.cities["homs"].units == 6


EVENT = 'decks.events = [{ set = "mine" }]', "[events.mine]", 'name = "Mine"', 'set = "mine"'


def test_a_gain_is_multiplied_twenty_times_at_most(tmp_path):
    game = khgame.new_game(variant(tmp_path, *EVENT, 'effects = [{ per = "coins", gain = { coins = 20 } }]'), seed=1)
    until(game, lambda game: game.state.round == 3)
    assert 400 < max(each.coins for each in game.state.realms.values()) < 1300


def test_a_rescript_that_draws_itself_again_is_played_twelve_times_a_round(tmp_path):
    card = 'name = "Again"', 'set = "mine"', "tier = 1", "copies = 6", "symbols = { wine = 1 }"
    lines = 'decks.rescripts_low = [{ set = "mine" }]', "[rescripts.again]", *card
    game = khgame.new_game(variant(tmp_path, *lines, "effects = [{ gain = { rescripts = 1 } }]"), seed=1)
    seat = until(game, lambda game: "play:again" in game.decision.ids).decision.seat
    for _ in range(12):
        game.choose("play:again")
    assert game.state.realms[seat].rescripts and "play:again" not in game.decision.ids


def test_a_plan_costs_what_it_did_when_it_was_sealed(tmp_path):
    path = variant(tmp_path, *EVENT, 'effects = [{ lead = "coins", bonus = { fee = 2 } }]')
    game = khgame.new_game(path, seed=1, options={"states": "jerusalem,tripoli"})
    first, second = until(game, lambda game: game.decision.kind == "plan").state.initiative
    game.edit(lambda state: (state.change(first, coins=9), state.change(second, coins=6)))
    for _ in range(2):
        game.choose("plan:inner:inner:inner:inner")
    assert [game.state.realms[seat].coins for seat in (first, second)] == [1, 0]
