import json
import subprocess
import sys

import pytest

import khgame
from khgame.cli import main
from khgame.lab import batch
from tests.playing import at_first_card


def as_json(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_scenarios_lists_those_of_every_game(capsys):
    listed = as_json(capsys, "scenarios")
    battles = "civitate fulford stamford-bridge hastings caldbec-hill tinchebrai lewes evesham"
    guiscard = "calabria melfi popes-war bisignano olivento san-martino cerami"
    sieges = "great-siege", "st-elmo", "birgu-and-senglea"
    chapters = "chronicle-begins", "merchants-of-the-levant", "my-vassals-vassal", "crescent-rises"
    assert [each["id"] for each in listed] == [*"ABCDEFGHJ", *battles.split(), *sieges, *guiscard.split(), *chapters]
    assert listed[16].items() >= {"game": "norman", "title": "Evesham"}.items()
    assert listed[0].items() >= {"game": "kingdom", "title": "Deus lo Vult! The First Crusade"}.items()
    assert main(["scenarios"]) == 0
    assert "1290-1295" in capsys.readouterr().out


def test_show_follows_the_contract(capsys):
    shown = as_json(capsys, "show", "D")
    assert shown.items() >= {"id": "D", "first_year": 1187, "turns": 6, "vp": {"christian": 18, "muslim": 14}}.items()
    assert shown["diplomacy"]["antioch"] == {"christian": 3, "muslim": 1}
    assert "crusaders" not in shown["powers"]
    antioch = {
        "alignment": "christian",
        "replacement_rate": "1",
        "castles": ["alexandretta", "latakia"],
        "leaders": [{"name": "Bohemond III", "ratings": [2, 1, 3], "space": "antioch"}],
        "units": [{"space": "antioch", "full": "2-4", "reduced": "1-4", "count": 2, "starts_reduced": False}],
    }
    assert shown["powers"]["antioch"].items() >= antioch.items()
    assert as_json(capsys, "show", "A")["vp"] == {"christian": 2, "muslim": None}


@pytest.mark.parametrize("scenario", "ABCDEFGHJ")
def test_show_prints_a_set_up_for_people(capsys, scenario):
    assert main(["show", scenario]) == 0
    text = capsys.readouterr().out
    assert text.startswith(f"{scenario}. ")
    assert all(f"\n{heading}\n" in text for heading in ("Special rules", "Victory", "Scenario cards"))


@pytest.mark.parametrize("name", ["game.json", "game"])
def test_show_of_a_save_is_the_spectators_view(capsys, tmp_path, name):
    game = at_first_card()
    khgame.save(game, tmp_path / name)
    assert as_json(capsys, "show", str(tmp_path / name)) == game.view(None).to_dict()
    assert main(["show", str(tmp_path / name)]) == 0
    text = capsys.readouterr().out
    assert "Kerbogha" in text
    assert not [id for hand in game.state.hands.values() for id in hand if game.content.cards[id].name in text]


@pytest.mark.slow
def test_sim_counts_every_game_and_does_not_depend_on_jobs(capsys):
    arguments = "sim", "A", "--games", "6", "--seed", "1", "--seat", "christian=captain"
    one, two = (as_json(capsys, *arguments, "--jobs", jobs) for jobs in "12")
    assert one.pop("seconds") > 0 < two.pop("seconds")
    assert one == two
    assert (sum(one["wins"].values()) + one["draws"], one["games"], one["errors"]) == (6, 6, 0)
    assert one["decisions"] > 600


def test_sim_counts_a_game_that_crashes_and_fails(capsys, monkeypatch):
    monkeypatch.setattr(batch, "LONGEST_GAME", 10)
    assert main(["sim", "A", "--games", "2", "--seed", "5", "--jobs", "1", "--json"]) == 1
    printed = capsys.readouterr()
    assert (json.loads(printed.out)["errors"], json.loads(printed.out)["draws"]) == (2, 0)
    assert "seed 6 failed" in printed.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show Z", "unknown scenario 'Z'"),
        ("show lost.json", "lost.json: no such file"),
        ("sim A --seat christian", "SEAT=PLAYER"),
        ("sim A --seat pagan=random", "unknown seat 'pagan'"),
        ("sim A --seat christian=human", "unknown player 'human'"),
        ("sim A --seat muslim=random --seat muslim=captain", "twice"),
        ("sim A --option mongke=bid", "unknown option 'mongke'"),
        ("sim A --games 99999999999", "at most 1,000,000"),
    ],
)
def test_a_mistake_names_its_cause_on_stderr(capsys, arguments, cause):
    assert main(arguments.split()) == 1
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out


def test_a_count_must_be_positive(capsys):
    with pytest.raises(SystemExit):
        main(["sim", "A", "--games", "0"])
    assert "1 or more" in capsys.readouterr().err


def test_commands_that_draw_no_screen_do_not_import_textual():
    script = "import sys; from khgame.cli import main; main(['show', 'A']); sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
