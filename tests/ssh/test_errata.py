"""A server that plays with its host's errata."""

import pytest

from tests.lab.test_errata import PRINTED
from tests.ssh.rig import ENTER


@pytest.mark.slow
def test_a_game_is_begun_with_the_errata_and_both_players_can_read_them(server):
    (path := server.folder / "printed.toml").write_text(PRINTED, encoding="utf-8")
    north = server.start("--errata", path).enter("north").keys("1", "New game").keys("D", "Start")
    north.keys(ENTER, "1187")
    assert server.game().content.scenario.turns == 5
    south = server.enter("south").keys("2", "#1").keys(ENTER, "1187")
    for person in (north, south):
        person.keys("r", "Errata").keys("\x1b[Z", "turns = 5 (was 6)")
