"""`copy`, and files that build on others and change the game."""

import random
import re

import pytest

import khgame
from khgame import catalog
from khgame.engine.tagged import members
from khgame.games.kingdom.content.hooks import Special


def plain(scenario):
    rules, content = catalog.open_scenario(scenario)
    return rules.converter.unstructure(content)


def content_of(host, text):
    return catalog.open_scenario(host.write(text))[1]


def course(scenario):
    game, dice = khgame.new_game(scenario, seed=3), random.Random(3)
    while game.decision:
        game.choose(dice.choice(game.decision.ids))
    return game.state


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("id", "ABCDEFGHJ")
def test_a_copy_is_commented_sound_and_plays_exactly_as_its_original(host, id):
    host.run(f"copy {id} mine.toml")
    assert "# Who plays first" in (host.folder / "mine.toml").read_text(encoding="utf-8")
    assert not host.run("check mine.toml --quick").err
    assert plain("mine.toml") == plain(id) == plain(host.write(f'base = "{id}"', "short.toml"))
    assert course("mine.toml") == course(id)


def test_the_nine_copies_between_them_use_every_special_rule():
    used = {
        rule.tag
        for id in catalog.RULESETS["kingdom"].scenarios()
        for rule in catalog.open_scenario(id)[1].scenario.special
    }
    assert used == members(Special).keys()


def test_the_commented_examples_in_a_copy_work(host):
    host.run("copy D mine.toml")
    body, mark, examples = (host.folder / "mine.toml").read_text(encoding="utf-8").partition("# [house]")
    content = content_of(host, body + re.sub(r"(?m)^# ?", "", mark + examples))
    assert (content.house.hand_size, content.cards["X1"].ops) == (8, 2)
    assert content.board.neighbours["jaffa"]["hebron"] == "pass"


def test_copy_overwrites_only_when_told_to(host):
    host.write("precious")
    assert "already exists" in host.run("copy D mine.toml", 1).err
    assert (host.folder / "mine.toml").read_text() == "precious"
    host.run("copy D mine.toml --force")
    assert plain("mine.toml") == plain("D")


def test_a_copy_in_another_folder_keeps_its_base(host):
    host.write('base = "D"\nturns = 5', "low.toml")
    host.write('base = "low.toml"  # mine\nvp.muslim = 3')
    host.run("copy mine.toml far/copy.toml")
    assert plain("far/copy.toml") == plain("mine.toml")
    assert "builds on low.toml" in host.run("copy mine.toml low.toml --force", 1).err


def test_files_are_laid_one_on_another(host):
    host.write('base = "d"\nturns = 5\nvp.muslim = 3\nadd.powers.tripoli.castles = ["Banyas"]', "sub/low.toml")
    scenario = content_of(
        host,
        r"""base = 'sub\low.toml'
        vp.christian = 7
        powers.antioch.castles = ["latakia"]
        remove = { special = ["Clemency"], powers = { tripoli = { castles = ["Thabaria"], units = ["Tiberias"] } } }
        powers.tripoli.leaders.raymond-iii.space = "tripoli"
        """,
    ).scenario
    assert (scenario.turns, scenario.vp) == (5, {"christian": 7, "muslim": 3})
    assert scenario.powers["antioch"].castles == ("latakia",)
    assert (scenario.powers["tripoli"].castles, scenario.powers["tripoli"].units) == (("tripoli", "banyas"), ())
    assert [rule.tag for rule in scenario.special].count("clemency") == 0 < len(scenario.special)


def test_cards_are_added_changed_and_taken_out_without_touching_the_originals(host):
    before = plain("D")
    content = content_of(
        host,
        """base = "D"
        remove = { card = [52], cards = ["D3"] }
        card.1.ops = 3
        card.x9 = { name = "Windfall", ops = 1, siege = "Sappers", effects = [{ effect = "award", vp = 2 }] }
        """,
    )
    assert content.cards["1"].ops == 3
    assert content.cards["x9"].text(content) == "Gain 2 VP."
    assert {"52", "D3", "B1"}.isdisjoint(content.cards)
    assert "x9" in khgame.new_game("mine.toml").state.deck
    assert plain(host.write('base = "D"')) == before


def test_links_spaces_vp_and_house_numbers_change_the_game(host):
    content = content_of(
        host,
        """base = "D"
        house = { hand_size = 3, link_cost = { pass = 4 } }
        spaces = { Akko = { vp = 9 }, Nablus = { harsh = true } }
        links = [
          { between = ["Tyre", "Banyas"], kind = "none" },
          { between = ["Acre", "Tyre"], kind = "pass" },
          { between = ["Gaza", "Kerak"] },
        ]
        """,
    )
    roads, board = content.roads["muslim"], content.board
    assert ("banyas" in roads["tyre"], roads["tyre"]["acre"], roads["gaza"]["kerak"]) == (False, 4, 1)
    assert {*board.exits["kerak"].values()} == board.neighbours["kerak"].keys()
    assert (content.worth["acre"], board.spaces["nablus"].harsh) == (9, True)
    game = khgame.new_game("mine.toml", seed=1)
    while game.decision.kind != "card":
        game.choose(game.decision.ids[0])
    assert len(game.state.hands["muslim"]) == 3
    khgame.save(game, "game.json")
    (host.folder / "mine.toml").unlink()
    assert khgame.load("game.json").content.roads == content.roads


TIDY = """base = "D"
title = "Crème"
first_year = 1190
[powers.jerusalem]
replacement_rate = "2"
castles = ["coxon", "tyre"]
leaders.renee-ii = { name = "Renée", ratings = [1, 1, 1], space = "acre" }
[[add.special]]
rule = "keep-out"
powers = ["ayyubids"]
provinces = ["lesser-armenia"]
"""
UNTIDY = """Base = " d "
TITLE = "Crème  "
First-Year = 1190
[Powers.Jerusalem]
Replacement_Rate = 2
Castles = [" GÖKSUN", "Sur "]
Leaders."Renée II" = { Name = "Renée", Ratings = [1, 1, 1], Space = "St Jean d’Acre" }
[[Add.Special]]
Rule = "Keep Out"
Powers = ["AYYUBIDS"]
Provinces = ["Lesser Armenia"]
"""


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize(
    "saved",
    [
        UNTIDY.encode(),
        *(UNTIDY.replace("\n", "\r\n").encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        re.sub(r'"(.*?)"', r"“\1”", TIDY).replace(" = ", "\u00a0= ").encode(),
        f"```toml\n{TIDY}```\n".encode(),
    ],
    ids=["spelling", "bom", "utf-16", "utf-16-be", "cp1252", "word processor", "fenced"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(host, saved):
    assert plain(host.write(saved)) == plain(host.write(TIDY, "tidy.toml"))


def test_every_name_in_the_gazetteer_finds_its_space(host):
    spaces = catalog.open_scenario("D")[1].board.spaces
    names = [(name, id) for id, space in spaces.items() for name in (space.name, *space.other_names)]
    listed = ", ".join(f'"{name.upper()}"' for name, _ in names)
    text = f'base = "D"\n[[victory]]\nname = "All"\nneeds = [{{ if = "holds", spaces = [{listed}] }}]'
    assert content_of(host, text).scenario.victory[0].needs[0].spaces == tuple(id for _, id in names)


def test_show_and_sim_take_a_path(host):
    host.write('base = "A"\nid = "mine"\nturns = 1')
    assert host.json("show mine.toml")["turns"] == 1
    assert host.json("sim mine.toml --games 1")["scenario"] == "mine"


def test_a_users_option_is_set_in_any_letter_case(host):
    host.write('base = "A"\noptions.Size = { label = "", about = "", values = ["Big", "Small"], default = "Big" }')
    assert khgame.new_game("mine.toml", options={"size": "small"}).content.options["size"] == "Small"
