import random
import re
from pathlib import Path

import pytest

from khgame import catalog
from khgame.engine.errors import DataError
from khgame.engine.steps import Ask
from khgame.games.kingdom.screen import guide
from khgame.tui.kit.actions import ACTIONS, Keymap
from khgame.tui.kit.config import read_preferences
from khgame.tui.play.manual import Manual
from tests.tui.positions import on_the_march, position
from tests.tui.terminal import SMALL, playing, some_key

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.slow
async def test_the_guide_teaches_each_decision_of_a_first_year_beside_the_log_and_then_ends(saves):
    game, dice, taught = catalog.new_game("A", 1), random.Random(3), set()
    async with playing(game, saves, size=SMALL, guided=True) as screen:
        while expected := guide.lesson(screen.decision, screen.scene.view):
            # The whole lesson fits, down to its last word.
            assert screen.text.split("\n")[-3].startswith(" Guide ")
            assert screen.text.rstrip().endswith(expected.split()[-1].rpartition("}")[2])
            assert "─ Log" in screen.text or "─ What has happened" in screen.text
            taught.add(expected)
            await screen.press(some_key(screen, dice))
        assert screen.position.turn == 2
        assert "the guide ends here" in screen.text
        assert len(taught) >= 10
        await screen.press("1")
        assert " Guide " not in screen.text


async def test_help_opens_the_manual_s_rule_for_the_decision_with_its_marks(saves):
    text = (DOCS / "kingdom" / "rules.md").read_text(encoding="utf-8").partition("## Marching\n")[2]
    sentence = " ".join(text.split()[1:12])
    async with playing(on_the_march(), saves) as screen:
        await screen.press("?")
        assert sentence.replace("*", "") in screen.side
        assert re.search(r"\[[PR]\]", screen.side)


def test_every_decision_has_a_heading_in_the_manual():
    manual = Manual("kingdom")
    steps = [step for step in catalog.RULESETS["kingdom"].steps.values() if issubclass(step, Ask)]
    assert [step.tag for step in steps if manual.heading(step.topic) is None] == []


async def test_the_manual_the_charts_and_every_card_can_be_browsed(saves):
    game = position()
    async with playing(game, saves, size=SMALL) as screen:
        await screen.press("=")
        await screen.choose("Sieges")
        assert "Resistance" in screen.side
        await screen.press("#")
        combat = game.content.charts.combat
        assert all(combat.heading(column) in screen.side for column in range(5))
        await screen.press("b")
        for card in sorted(game.content.cards.values(), key=lambda card: card.name):
            assert f"►{card.name}" in screen.side
            assert card.text(game.content)[:60] in screen.side
            await screen.press("down")


async def test_a_remapped_key_changes_the_key_the_footer_the_palette_and_the_help(saves):
    (saves / "config.toml").write_text('[keys]\nforces = "f5"\nundo = ["ctrl+z", "o"]\n')
    async with playing(position(), saves, size=(160, 80), keys=read_preferences().keys) as screen:
        assert "F5 forces" in screen.footer
        await screen.press("1", "o")
        assert screen.decision.kind == "card"
        await screen.press("f5")
        assert "Saladin at Mosul" in screen.side
        await screen.press("escape", ":", *"forces")
        assert "and their losses F5" in screen.side
        await screen.press("escape", "?", "tab")
        assert "Ctrl+Z o Undo" in screen.side


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('colors = "16"', "did you mean 'colours'"),
        ('table = "secret"', "unknown value 'secret'"),
        ('[keys]\nundoo = "z"', "did you mean 'undo'"),
        ('[keys]\nundo = "m"', "would do both 'zoom' and 'undo'"),
        ('[keys]\nundo = "ctrl-z"', "did you mean 'ctrl+z'"),
        ('[keys]\nundo = "3"', "kept for choices"),
        ("[keys]\nundo = 3", "expected a list"),
        ("[keys", "not valid TOML"),
    ],
)
def test_a_mistake_in_the_config_file_is_named(text, problem, saves):
    (saves / "config.toml").write_text(text)
    with pytest.raises(DataError, match=re.escape(problem)) as raised:
        read_preferences()
    assert "config.toml" in str(raised.value)


def test_the_docs_list_every_action_with_its_keys_and_their_config_file_works(saves):
    page, keys = (DOCS / "playing.md").read_text(encoding="utf-8"), Keymap()
    for action in ACTIONS:
        shown = " ".join(f"`{key}`" for key in keys.all_shown(action.id).split())
        assert f"| {shown} | `{action.id}` | {action.about} |" in page
    page = (DOCS / "terminals.md").read_text(encoding="utf-8")
    (saves / "config.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.S)[1])
    assert read_preferences().keys["undo"] == ("ctrl+z",)
