"""Guiscard among three connections."""

import pytest

import khgame
from tests.games.guiscard.build import until
from tests.ssh.in_process import both_ways
from tests.ssh.rig import ENTER


@both_ways
def test_three_people_muster_march_and_summon_in_the_popes_war(server):
    server.lay(khgame.new_game("popes-war", seed=1), norman="north", papal="south", byzantine="east")
    server.start()
    norman, papal, byzantine = server.sit("north", size=(120, 40)), server.sit("south"), server.sit("east")
    norman.sees("Norman › MUSTER").choose("y", "PAPAL")
    papal.sees("Papal › MUSTER").choose("y", "BYZANTINE")
    byzantine.sees("Byzantine › MUSTER").choose("y", "NORMAN")
    norman.sees("Humphrey of Hauteville: 4 points").choose("n", "PAPAL")
    papal.sees("Werner the Swabian").choose("n", "BYZANTINE")
    byzantine.sees("Argyrus: 4 points").choose("/", "Find").keys(f"troia{ENTER}", "To Troia")
    byzantine.choose(ENTER, "Summon Troia").choose("y", "offers")
    norman.sees("is summoned")
    assert server.game().state.turn == 1 and server.game().state.used


@pytest.mark.slow
@both_ways
def test_three_people_play_the_popes_war_to_its_end(server):
    game = until(khgame.new_game("popes-war", seed=1), lambda _, state: state.turn == 16)
    server.lay(game, norman="north", papal="south", byzantine="east")
    server.start()
    norman, papal, byzantine = map(server.sit, ("north", "south", "east"))
    # One key ends a seat's whole muster, in several choices, so the save does not tell who is being asked.
    norman.sees("Norman › MUSTER").choose("y", "PAPAL")
    papal.sees("Papal › MUSTER").choose("y", "BYZANTINE")
    byzantine.sees("Byzantine › MUSTER").choose("y", "NORMAN")
    norman.sees("Norman › MARCH").choose("n", "PAPAL")
    papal.sees("Papal › MARCH").choose("n", "BYZANTINE")
    byzantine.sees("Byzantine › MARCH").choose("n", "GAME OVER")
    for person in (norman, papal):
        person.sees("GAME OVER")
    assert "resigned" not in norman.wait(lambda: server.game().result).reason
