import pytest

import khgame
from khgame.games.kingdom.files import loading


def source(scenario="A"):
    return loading.scenario_files()[scenario].read_text(encoding="utf-8")


def changed(tmp_path, old, new, scenario="A"):
    assert old in source(scenario)
    path = tmp_path / "mine.toml"
    path.write_text(source(scenario).replace(old, new, 1), encoding="utf-8")
    return path


@pytest.mark.quick_cases(6)
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("turns = 3", "turn = 3", "unknown key 'turn': did you mean 'turns'"),
        ("turns = 3", "turns = 2.9", "turns: expected a whole number, found 2.9"),
        ("turns = 3", "turns = true", "turns: expected a whole number"),
        ("turns = 3", "turns = 3000", "turns: 3000 is outside the limits of 1 to 30"),
        ("turns = 3", "turns = ", "not valid TOML"),
        ("format = 1", "format = 2", "format 2, but this khgame reads format 1"),
        ('game = "kingdom"', 'game = "kingdon"', "did you mean 'kingdom'"),
        ("demobilizes = false", 'demobilizes = "false"', "demobilizes: expected true or false"),
        ('castles = ["sis", "marash"]', 'castles = "sis"', r"powers.armenia.castles: expected a list"),
        ('castles = ["sis", "marash"]', 'castles = ["sis", "marsh"]', r"castles\[2\].*did you mean 'marash'"),
        ('castles = ["sis", "marash"]', 'castles = ["sis", "tripoli"]', "tripoli is listed for two owners"),
        ('faith = "catholic"', 'faith = "catholik"', "did you mean 'catholic'"),
        ("ratings = [2, 3, 7]", "ratings = [2, 3]", "expected a list of 3"),
        ('type = "3-4/2-4"', 'type = "3-4"', 'expected a unit such as "2-6/1-6"'),
        ('replacement_rate = "3"', 'replacement_rate = "1/0"', "expected a rate"),
        ("count = 14", "count = 1400000", "outside the limits"),
        ('rule = "hold-cities"', 'rule = "hold-citys"', "did you mean 'hold-cities'"),
        ('rule = "hold-cities"', 'rul = "hold-cities"', "'rule' is missing"),
        ("count = 8", "count = 20", "fewer than 20 full castles"),
        ('"A6"]', '"A7"]', "unknown card 'A7'"),
        ('"A6"]', '"B1"]', "card.B1.*unknown leader 'zengi'"),
        ('space = "herakleia"', 'space = "sis"', "sis starts with pieces or walls of different sides"),
        ('title = "Deus', 'title = "\\u001b[31mDeus', "control characters"),
    ],
)
def test_a_mistake_in_a_scenario_is_refused_by_name(tmp_path, old, new, message):
    path = changed(tmp_path, old, new)
    with pytest.raises(khgame.KhgameError, match=message) as raised:
        khgame.new_game(path)
    assert str(path) in str(raised.value)


def test_several_mistakes_are_reported_together(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(source().replace('"sis"', '"sys"').replace('"hama"', '"hamma"'), encoding="utf-8")
    with pytest.raises(khgame.KhgameError) as raised:
        khgame.new_game(path)
    assert len(str(raised.value).splitlines()) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_scenario_saved_on_windows_plays_the_same(tmp_path, encoding):
    path = tmp_path / "mine.toml"
    path.write_bytes(source("J").replace("\n", "\r\n").encode(encoding))
    assert khgame.new_game(path, seed=1).state == khgame.new_game("J", seed=1).state


def test_a_users_file_is_read_afresh_each_time(tmp_path):
    assert khgame.new_game(changed(tmp_path, "turns = 3", "turns = 4")).content.scenario.turns == 4
    assert khgame.new_game(changed(tmp_path, "turns = 3", "turns = 5")).content.scenario.turns == 5


def test_an_oversized_scenario_is_refused(tmp_path):
    path = changed(tmp_path, "turns = 3", "turns = 3\n#" + "x" * 2**20)
    with pytest.raises(khgame.KhgameError, match="limit of 1 MB"):
        khgame.new_game(path)


@pytest.mark.parametrize(("name", "message"), [("I", "one of A, B, C"), ("nowhere.toml", "no such file")])
def test_an_unknown_scenario_is_named(name, message):
    with pytest.raises(khgame.KhgameError, match=message):
        khgame.new_game(name)


@pytest.mark.parametrize("value", [True, "on", "Yes", 1])
def test_a_switch_can_be_given_in_the_usual_ways(value):
    assert khgame.new_game("a", options={"scenario-cards": value}).content.options["scenario-cards"] == "on"


@pytest.mark.parametrize(
    ("options", "message"),
    [({"mongk": "bid"}, "did you mean 'mongke'"), ({"mongke": "never"}, "option mongke: unknown value 'never'")],
)
def test_a_wrong_option_is_refused(options, message):
    with pytest.raises(khgame.KhgameError, match=message):
        khgame.new_game("G", options=options)
