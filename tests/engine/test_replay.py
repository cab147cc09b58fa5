import random

import khgame
from khgame.engine.record.replay import Replay


def test_a_saved_game_replays_every_position_as_each_seat_saw_it(tmp_path, monkeypatch):
    game, dice = khgame.new_game("A", seed=2), random.Random(2)
    seen = [game.view("muslim")]
    while game.decision:
        game.choose(dice.choice(game.decision.ids))
        seen.append(game.view("muslim"))
    khgame.save(game, tmp_path / "game.json")
    replay = Replay(khgame.load(tmp_path / "game.json"))
    monkeypatch.delattr("khgame.engine.state.State.advance")
    assert replay.last == len(seen) - 1
    for index in (*range(0, replay.last, 7), replay.last):
        view = replay.view(index, "muslim")
        assert (view.position, view.lines()) == (seen[index].position, seen[index].lines())
    assert list(replay.chapters.values()) == sorted({str(view.position.year) for view in seen})
