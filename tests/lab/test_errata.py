"""One file that corrects a game for all its scenarios."""

import pytest

import khgame
from khgame import catalog, games
from tests.tui.terminal import playing

CRUSADES = list(games.installed()["kingdom"].scenarios)
PRINTED = """\
errata = "kingdom"
card.D1.ops = 1
card.1.name = "Long March"
links = [{ between = ["Coxon", "marash"], kind = "road" }, { between = ["cairo", "atfih"], kind = "none" }]

[scenarios.D]
turns = 5
"""


def corrected(host, text, scenario):
    with catalog.corrected_by([catalog.open_errata(host.write(text, "errata.toml"))]):
        return khgame.new_game(scenario, seed=1)


def kind(content, *ends):
    return next((link.kind for link in content.board.links if set(link.between) == set(ends)), None)


@pytest.mark.parametrize("scenario", CRUSADES)
def test_every_crusade_is_corrected_and_keeps_its_own_deck(host, scenario):
    usual, content = catalog.open_scenario(scenario)[1], corrected(host, PRINTED, scenario).content
    assert set(content.cards) == set(usual.cards) and content.cards["1"].name == "Long March"
    assert (kind(content, "coxon", "marash"), kind(content, "cairo", "atfih")) == ("road", None)
    assert content.scenario.turns == (5 if scenario == "D" else usual.scenario.turns)
    assert ("card.D1.ops = 1 (was 3)" in content.scenario.corrections) == ("D1" in usual.cards)
    assert catalog.open_scenario(scenario)[1] == usual and usual.cards["1"].name == "Forced March"


def test_a_users_scenario_lies_over_the_errata_and_adds_to_their_links(host):
    links = '[{ between = ["cairo", "atfih"], kind = "none" }, { between = ["tyana", "herakleia"], kind = "pass" }]'
    content = corrected(host, PRINTED, host.write(f'base = "D"\ncard.D1.ops = 2\nlinks = {links}')).content
    assert (content.cards["D1"].ops, content.scenario.turns) == (2, 5)
    assert (kind(content, "coxon", "marash"), kind(content, "tyana", "herakleia")) == ("road", "pass")
    assert [line.split()[0] for line in content.scenario.corrections] == ["card.1.name", "turns", "links:", "links:"]


@pytest.mark.parametrize(
    ("game", "line", "found"),
    [
        ("norman", "charts.hour = 7", lambda content: content.charts.hour),
        ("malta", '[scenarios.great-siege]\ntitle = "7"', lambda content: int(content.scenario.title)),
        ("guiscard", "[scenarios.calabria]\ncampaign.turns = 7", lambda content: content.scenario.campaign.turns),
        ("outremer", "buildings.smithy.influence = 7", lambda content: content.scenario.buildings["smithy"].influence),
    ],
)
def test_each_other_game_is_corrected_and_its_save_carries_the_change(host, game, line, found):
    khgame.save(
        corrected(host, f'errata = "{game}"\n{line}', next(iter(catalog.RULESETS[game].scenarios()))), "game.json"
    )
    assert found(khgame.load("game.json").content) == 7
    assert "7" in host.run("show game.json").out.partition("Changed by errata")[2]
    assert len(host.json("show game.json")["errata"]) == 1


@pytest.mark.parametrize("game", catalog.RULESETS)
def test_a_new_errata_file_holds_the_games_data_and_changes_nothing(host, game):
    host.run(f"copy {game} errata.toml")
    scenario = next(iter(catalog.RULESETS[game].scenarios()))
    errata = catalog.open_errata("errata.toml")
    assert catalog.RULESETS[game].own_data().items() <= (errata.general.plain() | {"format": 1}).items()
    with catalog.corrected_by([errata]):
        content = catalog.open_scenario(scenario)[1]
    plain = catalog.RULESETS[game].converter.unstructure
    assert plain(content) == plain(catalog.open_scenario(scenario)[1])


def test_check_counts_the_changes_and_show_and_sim_use_them(host):
    host.write(PRINTED)
    assert "no errors in 5 changes" in host.run("check mine.toml --quick").out
    assert host.json("show D --errata mine.toml")["turns"] == 5
    assert "turns = 5 (was 6)" in host.run("show D --errata mine.toml").out
    batch = host.json("sim D --errata mine.toml --games 2 --jobs 1 --seed 1")
    assert len(batch["vp"]["muslim"]) <= 6 and "--errata=mine.toml" in batch["replay"]


def test_the_config_file_names_errata_from_its_own_folder_and_the_flag_takes_their_place(host, monkeypatch):
    host.write(PRINTED, "config/Printed.toml")
    monkeypatch.setenv("KHGAME_CONFIG", host.write('errata = "Printed.toml"', "config/config.toml"))
    assert host.json("show D")["turns"] == 5 and "errata" not in host.json("show hastings")
    assert host.json("show D --errata " + host.write('errata = "kingdom"'))["turns"] == 6


def test_a_config_file_that_cannot_be_read_does_not_stop_a_command_with_no_screen(host, monkeypatch):
    monkeypatch.setenv("KHGAME_CONFIG", host.write("colours = ", "config.toml"))
    assert "errata that it names are not used" in host.run("show D").err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("card.1.ops = 2", "mine.toml:1: not an errata file"),
        ('errata = "chess"', "mine.toml:1: errata: unknown game 'chess'"),
        ('errata = "kingdom"\nformat = 2', "mine.toml:2: format: this release reads errata of format 1"),
        ('errata = "kingdom"\nturns = 4', "go under [scenarios.ID]"),
        ('errata = "kingdom"\ncard.1.ops = "many"', "mine.toml:2: card.1.ops: expected a whole number"),
        ('errata = "kingdom"\n[scenarios.Z]\nturns = 4', "mine.toml:2: scenarios: unknown scenario 'Z'"),
        ('errata = "kingdom"\nscenarios.D = 4', "mine.toml:2: scenarios.D: expected a table"),
        ('errata = "kingdom"\n[scenarios.D]\nid = "X"', "mine.toml:3: id: errata cannot change it"),
        ('errata = "kingdom"\nlinks = [{ between = ["acre", "rome"] }]', "mine.toml:2: links[1].between[2]"),
        ('errata = "kingdom"\nremove.card = ["D1"]', "mine.toml:2: card D1 is one of a scenario"),
        ('errata = "norman"', "corrects Norman Conquests, but D is of Kingdom of Heaven"),
    ],
)
def test_a_mistake_is_named_with_its_line(host, text, message):
    assert message in host.run(f"show D --errata {host.write(text)}", 1).err


def test_the_server_refuses_to_start_on_errata_that_break_one_scenario_and_names_it(host):
    host.write('errata = "kingdom"\n[scenarios.G]\nturns = 0')
    error = host.run("serve --port 0 --state state --errata mine.toml", 1).err
    assert "mine.toml:3: turns" in error and "(in G)" in error


def test_errata_are_not_a_scenario_nor_for_a_save_nor_given_twice(host):
    khgame.save(khgame.new_game("D"), "game.json")
    assert "add --errata" in host.run(f"show {host.write(PRINTED)}", 1).err
    assert "a save carries" in host.run("show game.json --errata mine.toml", 1).err
    assert "the same game" in host.run("show D --errata mine.toml --errata mine.toml", 1).err


async def test_the_screen_says_what_was_changed(host):
    async with playing(corrected(host, PRINTED, "D"), host.folder) as screen:
        assert any("Errata make 5 changes" in line.text for line in screen.scene.view.lines())
        await screen.press("r", "shift+tab")
        assert "turns = 5 (was 6)" in screen.text


def test_a_users_battle_is_never_said_to_be_the_books(host):
    mine = host.run(["show", host.write('base = "hastings"\nclock = 5')]).out
    assert "book" not in mine and "book favours" in " ".join(host.run("show hastings").out.split())


def test_added_links_last_and_one_to_a_space_that_a_scenario_takes_out_lapses(host):
    text = 'errata = "kingdom"\n[[add.links]]\nbetween = ["coxon", "marash"]'
    own = host.write('base = "D"\nlinks = [{ between = ["cairo", "atfih"], kind = "pass" }]')
    assert corrected(host, text, own).content.scenario.corrections == ('links: coxon to marash = "road" (was "pass")',)
    assert corrected(host, text, host.write('base = "D"\nremove.spaces = ["coxon"]')).content.scenario.corrections == ()


def test_a_scenario_may_take_out_what_the_errata_have(host):
    game = corrected(
        host, 'errata = "kingdom"\nremove.card = ["Truce"]', host.write('base = "D"\nremove.card = ["52"]')
    )
    assert "52" not in game.content.cards and game.content.scenario.corrections == ("card.52: taken out",)


def test_the_list_has_each_first_value_and_only_the_changes_that_stand(host):
    general = (
        'errata = "kingdom"\ncard.D1.ops = 1\ncard.X1 = { name = "New", ops = 2, effects = [], siege = "sappers" }\n'
    )
    links = 'links = [{{ between = ["coxon", "marash"], kind = "{}" }}]\n'
    own = '[scenarios.D]\ncard.D1.ops = 2\ncard.X1.ops = 3\nremove.cards = ["D3"]\n'
    text = general + links.format("road") + own + links.format("crossing")
    assert set(corrected(host, text, "D").content.scenario.corrections) == {
        "card.D1.ops = 2 (was 3)",
        'card.X1 = {"name": "New", "ops": 3, "effects": [], "siege": "sappers"} (new)',
        'cards: without ["D3"]',
        'links: coxon to marash = "crossing" (was "pass")',
    }


def test_missing_errata_in_the_config_file_name_it_and_stop_only_what_needs_them(host, monkeypatch):
    monkeypatch.setenv("KHGAME_CONFIG", host.write('errata = "missing.toml"', "config.toml"))
    assert "are named in" in host.run("show D", 1).err
    assert "no errors" in host.run(["check", "--quick", host.write('errata = "malta"')]).out
    assert "no server has kept" in host.run("serve --list --state .", 1).err
