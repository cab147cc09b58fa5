"""The committed saves are what earlier releases wrote. If one fails here, add a migration: never change the file."""

import runpy
from functools import cache
from pathlib import Path
from random import Random

import pytest

import khgame
from khgame.catalog import RULESETS
from khgame.engine.log import Remark
from khgame.engine.record import sandbox
from khgame.engine.record.replay import Replay
from khgame.engine.steps import Ask
from khgame.lab.batch import LONGEST_GAME

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "saves" / "examples"
EXAMPLES = sorted(FOLDER.glob("*.json"))
REMEDY = "run scripts/make_examples.py"


def waiting(game):
    return {step.tag for step in game.state.stack}


def transient(id):
    """The steps that are never on the stack of a stopped game."""
    listing = FOLDER / f"{id}-transient.txt"
    return set(listing.read_text(encoding="utf-8").split()) if listing.exists() else set()


@cache
def opened(example):
    """Clone it before playing."""
    return khgame.load(example)


@pytest.mark.quick_cases(17)
@pytest.mark.parametrize("decisions", [10, pytest.param(LONGEST_GAME, marks=pytest.mark.slow, id="to-the-end")])
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_opens_can_be_looked_back_through_and_plays_on(example, decisions):
    game, dice = opened(example).clone(), Random(0)
    replay, never = Replay(game), transient(game.rules.id)
    for index in (0, replay.last // 2, replay.last):
        replay.view(index).lines()
    assert game.decision.prompt
    for _ in range(decisions):
        if game.decision is None:
            break
        assert not waiting(game) & never, REMEDY
        game.choose(dice.choice(game.decision.ids))
    assert game.result is not None or decisions < LONGEST_GAME
    assert not list(game.rules.faults(game.state))


def test_a_save_from_the_first_formats_sandbox_is_still_sandboxed_and_edited(path):
    game = opened(FOLDER / "norman-1-sandbox.json").clone()
    khgame.save(game, path)
    for each in (game, khgame.load(path)):
        assert sandbox.is_sandboxed(each) and sandbox.is_edited(each)
    plain = opened(FOLDER / "norman-1-activate.json")
    assert not sandbox.is_sandboxed(plain) and not sandbox.is_edited(plain)


def test_a_later_remark_with_the_same_words_marks_nothing(game, path):
    for remark in khgame.load(FOLDER / "norman-1-sandbox.json").view().entries():
        if isinstance(remark, Remark):
            game.edit(lambda state, remark=remark: state.record(Remark(remark.text)))
    khgame.save(game, path)
    loaded = khgame.load(path)
    assert loaded.view().lines()[-1].text.startswith("Edited: ")
    assert not sandbox.is_sandboxed(loaded) and not sandbox.is_edited(loaded)


@pytest.mark.parametrize("id", RULESETS)
def test_every_kind_of_step_has_an_example(id):
    steps = RULESETS[id].steps
    shown = set().union(*(waiting(opened(path)) for path in FOLDER.glob(f"{id}-*.json")))
    assert steps.keys() - shown == transient(id), REMEDY
    assert not [tag for tag in transient(id) if issubclass(steps[tag], Ask)]


@pytest.mark.slow
def test_the_script_adds_what_is_missing_and_rewrites_nothing(scenario, folder, monkeypatch):
    rules, add_examples = (
        khgame.new_game(scenario).rules,
        runpy.run_path(str(ROOT / "scripts" / "make_examples.py"))["add_examples"],
    )
    only = {scenario: rules.scenarios()[scenario]}
    monkeypatch.setattr(type(rules), "scenarios", lambda _: only)
    add_examples(rules, folder, 1)
    gone, *kept = sorted(folder.glob("*.json"))
    lost, before = waiting(khgame.load(gone)), [(path.stat().st_ino, path.read_bytes()) for path in kept]
    gone.unlink()
    add_examples(rules, folder, 1)
    assert [(path.stat().st_ino, path.read_bytes()) for path in kept] == before
    assert lost <= set().union(*(waiting(khgame.load(path)) for path in folder.glob("*.json")))
