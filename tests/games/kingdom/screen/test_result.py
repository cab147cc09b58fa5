"""The result screen says which condition decided the game, since the side with more VP may have lost."""

import pytest

import khgame
from khgame.engine.game import Game
from khgame.games.kingdom.queries import briefing
from khgame.games.kingdom.rules import victory
from tests.tui.terminal import SMALL, playing

MUSLIM = "Muslim victory, if the Muslim player has 14 or more VP and the Muslim player holds Cairo."


def ended(muslim_vp):
    game = khgame.new_game("C", seed=1)
    state = game.state.clone()
    state.half_vp = {"christian": 2 * 23, "muslim": 2 * muslim_vp}
    state.holder = {**state.holder, "cairo": "muslim"}
    state.shared = frozenset()
    victory.judge(state)
    return Game(game.rules, state)


async def test_a_win_with_fewer_vp_is_explained(saves):
    async with playing(ended(19), saves, size=SMALL) as screen:
        assert f"MUSLIM VICTORY VP: Christian 23, Muslim 19. {MUSLIM} In history" in screen.side


@pytest.mark.parametrize(("muslim_vp", "told"), [(14, ["Muslim"]), (13, ["Christian", "Muslim"])])
def test_a_win_gives_its_own_condition_and_a_draw_both(muslim_vp, told):
    game = ended(muslim_vp)
    assert [line.split()[0] for line in briefing.deciding_conditions(game.content, game.result.reason)] == told


def test_a_resignation_has_no_condition():
    assert briefing.deciding_conditions(khgame.new_game("C").content, "The Muslim player resigned.") == []
