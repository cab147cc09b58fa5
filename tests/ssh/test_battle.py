"""Norman Conquests between two connections."""

import khgame
from tests.games.norman.build import begun
from tests.ssh.in_process import both_ways
from tests.ssh.rig import ENTER

HANDS = {
    "papal": ("opportunity-1", "opportunity-2", "battle-cry"),
    "norman": ("opportunity-1", "opportunity-2", "opportunity-3", "negation"),
}


@both_ways
def test_a_battle_is_fought_with_each_sides_counters_kept_from_the_other_and_from_a_watcher(server):
    game = begun(khgame.new_game("civitate", seed=1))
    game.edit(lambda state: setattr(state, "hands", HANDS))
    game.edit(lambda state: setattr(state, "whispers", {}))
    server.lay(game, papal="north", norman="south")
    server.start()
    papal, norman, watcher = server.sit("north"), server.sit("south", size=(120, 40)), server.watch("eve")
    norman.sees("Free Activation").choose("2", "Advance west").choose("1", "Aversa advances")
    for client in (papal, watcher):
        client.sees("Aversa advances").keys("g", "Command:").keys("v", "flight points of 12")
    assert server.game().state.units["aversa-mm1"].hex[:2] < "12"
    norman.keys("h", "Negation")
    papal.keys("h", "Battle Cry")
    assert "Negat" not in papal.words + watcher.words
    assert "Cry" not in norman.words + watcher.words


@both_ways
def test_the_lobby_offers_the_battles(server):
    server.start()
    client = server.enter("north").pick("New game").sees("Norman Conquests").keys("4", "Watchers").sees("Hastings")
    client.keys(ENTER, "drawn up")
    assert server.game().rules.id == "norman"
