import khgame
from khgame.engine.log import Remark
from khgame.engine.record.rewind import rewind_points, taken_back
from tests.tui.positions import at_tiberias, play, played_out


def remarks(game):
    return [entry.text for entry in game.view().entries() if isinstance(entry, Remark)]


def test_going_back_restores_the_position_and_the_hands_and_says_so():
    before = at_tiberias(dice=(1, 3))
    game = play(before.clone(), "intercept:guy", "go", "pass", "pass")
    point = next(point for point in rewind_points(game, ["christian"]) if point.logged == before.view().logged)
    earlier = taken_back(game, point)
    assert all(earlier.view(seat).position == before.view(seat).position for seat in game.seats)
    assert earlier.decision == before.decision
    assert remarks(earlier) == ["Play was taken back 4 decisions. The dice are new, and any deck is reshuffled."]
    assert not earlier.can_undo


def test_a_deal_that_was_seen_does_not_come_again():
    game = played_out("A", until=lambda game: game.view().position.turn == 2 and game.decision.kind == "card")
    point = next(
        point for point in rewind_points(game, game.seats) if not taken_back(game, point).view("muslim").position.hand
    )
    deals = {game.view("muslim").position.hand}
    for _ in range(2):
        again = taken_back(game, point)
        while again.decision.kind != "card":
            again.choose(again.decision.suggestion or again.decision.ids[0])
        deals.add(again.view("muslim").position.hand)
    assert len(deals) == 3


def test_a_second_take_back_keeps_the_first_on_the_record_and_both_survive_a_save(tmp_path):
    game = play(at_tiberias(), "decline")
    for _ in range(2):
        game = taken_back(game, rewind_points(game, game.seats)[0])
    khgame.save(game, tmp_path / "game.json")
    loaded = khgame.load(tmp_path / "game.json")
    assert len(remarks(loaded)) == 2
    assert loaded.view("muslim") == game.view("muslim")
    assert loaded.view().position.march.space == "banyas"
