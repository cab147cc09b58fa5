import json
import random
import tomllib

import pytest
import tomlkit

import khgame
from khgame import catalog
from khgame.engine.files import DATA
from khgame.engine.loading.document import read_document
from khgame.engine.tagged import members
from khgame.games.kingdom.content.cards import Effect
from tests.playing import at_first_card
from tests.saves.forgery import resealed, spoil

MISTAKES = '''base = "D"
turn = 4
background = """
castles = ["nothing in here counts"]
"""
first_year = "1190"
[powers.jerusalem]
castles = [
  "Tyre",  # ] nor here
  "Jeruslem",
  "Hims",
]
[spaces.jafa]
vp = 1
[[add.special]]
rule = "clemensy"
[[add.special]]
rule = "keep-out"
powers = ["Ayubids"]
provinces = "cyprus"
[remove]
cards = ["D11"]
'''


def test_all_the_problems_come_at_once_with_file_line_and_suggestion(host):
    assert host.run(["check", host.write(MISTAKES)], 1).err.splitlines() == [
        "mine.toml:2: unknown key 'turn': did you mean 'turns'?",
        "mine.toml:6: first_year: expected a whole number, found '1190': take away the quotes",
        "mine.toml:10: powers.jerusalem.castles[2]: unknown space 'Jeruslem': did you mean 'jerusalem'?",
        "mine.toml:11: powers.jerusalem.castles[3]: homs is listed for two owners, ayyubids and jerusalem: keep one",
        "mine.toml:13: spaces: unknown space 'jafa': did you mean 'jaffa'?",
        "mine.toml:16: special[7]: unknown rule 'clemensy': did you mean 'clemency'?",
        "mine.toml:19: special[8].powers[1]: unknown power 'Ayubids': did you mean 'ayyubids'?",
        "mine.toml:20: special[8].provinces: expected a list, found 'cyprus': put it in [square brackets]",
        "mine.toml:22: remove.cards: unknown name 'D11': did you mean 'D1'?",
    ]


def test_a_problem_in_a_base_is_shown_in_that_file(host):
    host.write('base = "D"\n\nturns = 99', "low.toml")
    assert host.run(["check", host.write('base = "low.toml"')], 1).err.startswith("low.toml:3: turns: 99 is outside")


@pytest.mark.parametrize("path", sorted(DATA.rglob("*.toml")), ids=lambda path: path.name)
def test_every_text_in_the_games_own_files_is_traced_to_its_line(path):
    lines = path.read_text(encoding="utf-8").splitlines()

    def visit(node):
        if isinstance(node.value, str) and len(node.value) < 60:
            assert node.value in lines[int(node.origin.rpartition(":")[2]) - 1]
        return 1 + sum(map(visit, (*node.items, *node.table.values())))

    assert visit(read_document(path, [])) > 4


@pytest.mark.quick_cases(6)
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Turns = 4\nturns = 5", ":3: 'turns' repeats 'Turns'"),
        ("worth = { acre = 1, akko = 2 }", "worth.acre: given twice"),
        ("turns = four", ':2: not valid TOML: Invalid value (at line 2, column 9). Text needs "quotes"'),
        ("add.turns = 1", "`add` takes a list"),
        ('remove = "cyprus"', "`remove` takes a list"),
        ('powers.jerusalm.castles = ["tyre"]', "unknown power 'jerusalm': did you mean 'jerusalem'?"),
        ('powers.ayyubids.leaders.saladin.space = "acre"', ":2: powers.ayyubids.leaders.saladin: acre starts with"),
        ('links = [{ between = ["acre", "cairo"], kind = "none" }]', ":2: links[1]: there is no link"),
        ('links = [{ between = ["acre", "acre"] }]', "two different spaces"),
        ("house.fortunes = []", ":2: house.fortunes: `up_to` must rise"),
        ("charts.combat.rows = [[1]]", "give rows of 9 results"),
        ("spaces.acre.drawing.plate = [900, 1, 11, 2]", "within the canvas"),
        ('card."a:b" = { name = "?", ops = 1, siege = "tower", effects = [] }', "expected a card id"),
        ('card.1.effects = [{ effect = "roll", outcomes = [] }]', ":2: card.1.effects[1]: a roll needs outcomes"),
        ('title = "\\u001b[2J"', "control characters"),
        ('card.1 = { timing = "response", effects = [{ effect = "activate" }] }', "cannot happen during a march"),
        ('options.x = { label = "", about = "", bid_for = "pagan" }', "unknown side 'pagan'"),
        ("turns = 31", "limits of 1 to 30"),
        ("house.rounds = 21", "limit of 20"),
        ("powers.cyprus.units = [" + '{ space = "reserve", type = "1-4/1-4", count = 60 },' * 7 + "]", "of 400 units"),
        ("x = " + "[" * 100_000, "more deeply than the limit of 24"),
        ("key" + ".key" * 200_000 + " = 1", "more deeply than the limit of 24"),
        ("cards = [" + '"?",' * 100_000 + "]", "limit of 20,000 values"),
        ("cards = [" + '"?",' * 500 + "]", "and more than these 100"),
        ("".join(f"powers.p{n}.name = 'p'\n" for n in range(31)), "limit of 30"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_or_a_limit_is_named(host, text, message):
    printed = host.run(["check", host.write(f'base = "D"\n{text}')], 1)
    assert message in printed.err
    assert "\x1b" not in printed.err


def test_a_file_may_not_build_on_itself_or_on_too_many(host):
    host.write('base = "mine.toml"', "other.toml")
    circle = host.run(["check", host.write('\nbase = "other.toml"')], 1).err
    assert "other.toml:1: base: a file may not build on itself (mine.toml builds on other.toml builds on mine" in circle
    for number in range(9):
        host.write(f'base = "{number + 1}.toml"', f"{number}.toml")
    assert "limit of 8 files" in host.run("check 0.toml", 1).err
    assert "no file lost.toml" in host.run(["check", host.write('base = "lost.toml"')], 1).err
    assert "unknown scenario 'Z'" in host.run(["check", host.write('base = "Z"')], 1).err


WIN = '[[add.victory]]\nname = "Far"\nwinner = "muslim"\nneeds = [{%s}]'


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (
            WIN % 'if = "vp", side = "muslim", at_least = 99',
            ":5: warning: victory[3].needs[1]: 'Far' cannot be reached",
        ),
        (WIN % 'if = "holds", spaces = ["Suez"]', "Suez is not a stronghold"),
        (WIN % 'if = "turn", at_least = 7', "the game ends after turn 6"),
        ('remove.victory = ["Muslim victory"]', "the Muslim player cannot win"),
        ("turns = 3", "this rule never acts"),
        (
            'links = [{ between = ["Mosul", "Mardin"], kind = "none" }]',
            "Saladin with 6 units (strength 16) at Mosul is cut",
        ),
    ],
)
def test_a_doubtful_scenario_is_warned_of_but_passes(host, text, warning):
    printed = host.run(["check", host.write(f'base = "D"\n{text}'), "--quick"])
    assert warning in printed.err
    # Three turns also leave no time for the card that sends Philip home.
    assert ("2 warnings." if text == "turns = 3" else "1 warning.") in printed.out


def repeated(line, times):
    return "".join(line.replace("@", str(number)) + "\n" for number in range(times))


LEADER = 'powers.jerusalem.leaders.l@ = { name = "L@", ratings = [1, 1, 1], space = "acre" }'
UNITS = '{ space = "acre", type = "2-4/1-4", count = 60 },'


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize(
    ("base", "text", "limit"),
    [
        ("D", f"add.powers.jerusalem.units = [{UNITS * 7}]", "400 units"),
        ("D", repeated(LEADER, 120), "120 leaders"),
        ("D", repeated("powers.p@.name = 'P'", 30), "limit of 30"),
        ("D", repeated("spaces.s@.name = 'S'", 250), "limit of 250"),
        ("D", repeated("card.x@.name = 'X'", 300), "limit of 300"),
        ("D", "house.rounds = 21", "limit of 20"),
        ("D", "turns = 31", "limits of 1 to 30"),
    ],
    ids=lambda text: text[:20],
)
def test_a_limit_is_shown_at_the_users_line(host, base, text, limit):
    printed = host.run(["check", host.write(f'base = "{base}"\n\n{text}')], 1)
    assert printed.err.startswith("mine.toml:3: ") and limit in printed.err


def test_a_limit_is_shown_at_the_line_that_adds_to_the_count(host):
    text = f'base = "D"\npowers.jerusalem.replacement_rate = "2"\nadd.powers.jerusalem.units = [{UNITS * 7}]'
    assert host.run(["check", host.write(text)], 1).err.startswith("mine.toml:3: powers: more than the limit")


def test_a_battles_limit_is_shown_at_the_users_line(host):
    army = catalog.open_scenario("hastings")[1].scenario.armies["norman"]
    id = next(iter(army.battles))
    kind = army.battles[id].lines[0].units[0].split()[0]
    units = ", ".join(f'"{kind} {number} +0"' for number in range(1, 100))
    text = f'base = "hastings"\n\nadd.armies.norman.battles.{id}.lines = [{{ units = [{units}] }}]'
    assert host.run(["check", host.write(text)], 1).err.startswith("mine.toml:3: armies.norman: more than the limit")


def test_what_a_change_breaks_in_a_shipped_base_is_shown_in_the_users_file(host):
    printed = host.run(["check", host.write('# Mine\nbase = "D"\nremove.spaces = ["Tyre"]')], 1)
    assert all(line.startswith("mine.toml:2: ") and "inherited" in line for line in printed.err.splitlines())
    assert "'tyre'" in printed.err


def test_trial_games_check_the_invariants_at_every_decision(host, monkeypatch):
    rules = catalog.RULESETS["kingdom"]
    monkeypatch.setattr(type(rules), "faults", lambda _, state: ["all is well"] * (10 < state.logged < 30))
    assert "it broke the rule that all is well" in host.run("check field-of-blood", 1).err


@pytest.mark.slow
def test_trial_games_find_what_only_play_shows(host, monkeypatch):
    assert " 10 trial games ran" in host.run("check field-of-blood").out
    monkeypatch.setattr(members(Effect)["draw"], "apply", lambda *_: 1 / 0)
    assert "a trial game broke down after" in host.run("check field-of-blood", 1).err


def test_a_save_is_checked_through_its_whole_history(host):
    khgame.save(at_first_card(), "game.json")
    assert "a sound save of A." in host.run("check game.json").out
    data = json.loads((host.folder / "game.json").read_text(encoding="utf-8"))
    data["history"][0]["checkpoint"]["deck"].pop()
    assert "position 0 of" in host.run(["check", host.write(resealed(data), "bad.json")], 1).err


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("id", "CFG")
def test_a_spoilt_file_loads_or_is_refused_and_never_crashes(host, id):
    text, dice, refused = catalog.find_scenario(id)[1].read_text(encoding="utf-8"), random.Random(id), 0
    for _ in range(12):
        data = tomllib.loads(text)
        spoil(data[dice.choice(["powers", "special", "victory"])] if dice.random() < 0.8 else data, dice)
        try:
            khgame.new_game(host.write(tomlkit.dumps(data)), seed=1)
        except khgame.KhgameError as error:
            assert str(error).startswith("mine.toml:")
            refused += 1
    assert refused


def test_a_rule_of_pursuit_for_a_battle_with_no_horse_is_warned_of(host):
    rule = '[[add.special]]\nrule = "impetuous"\narmy = "saxon"\npursues = 4'
    warning = host.run(["check", "--quick", host.write(f'base = "hastings"\n{rule}')]).err
    assert "mine.toml:2: warning" in warning and "only mounted units pursue, and saxon has none" in warning
    assert not host.run("check --quick lewes").err


@pytest.mark.parametrize(("space", "warned"), [("acre", True), ("cairo", False)])
def test_a_timed_reinforcement_at_an_enemys_stronghold_is_warned_of(host, space, warned):
    text = f"""base = "D"
options.when = {{ label = "When", about = "When they come.", values = ["2.1"], default = "2.1" }}
[card.X1]
name = "Relief"
ops = 1
siege = "sappers"
[[card.X1.effects]]
effect = "reinforce"
power = "ayyubids"
units = [{{ type = "2-6/1-6", count = 1 }}]
spaces = ["{space}"]
[[add.special]]
rule = "timed-event"
card = "X1"
option = "when"
side = "muslim"
"""
    assert ("nobody arrives" in host.run(["check", "--quick", host.write(text)]).err) == warned
