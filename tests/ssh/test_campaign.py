"""Guiscard among three connections."""

import khgame
from tests.ssh.in_process import both_ways
from tests.ssh.rig import ENTER


@both_ways
def test_three_people_muster_march_and_summon_in_the_popes_war(server):
    server.lay(khgame.new_game("popes-war", seed=1), norman="north", papal="south", byzantine="east")
    server.start()
    norman, papal, byzantine = server.sit("north", size=(120, 40)), server.sit("south"), server.sit("east")
    norman.sees("Norman › MUSTER").keys("y", "PAPAL")
    papal.sees("Papal › MUSTER").keys("y", "BYZANTINE")
    byzantine.sees("Byzantine › MUSTER").keys("y", "NORMAN")
    norman.sees("Humphrey of Hauteville: 4 points").keys("n", "PAPAL")
    papal.sees("Werner the Swabian").keys("n", "BYZANTINE")
    byzantine.sees("Argyrus: 4 points").keys(f"/troia{ENTER}", "To Troia").keys(ENTER, "Summon Troia").keys(
        "y", "offers"
    )
    norman.sees("is summoned")
    assert server.game().state.turn == 1 and server.game().state.used
