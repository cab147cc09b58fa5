"""The lists that a player plans attacks by say what each would cost, and the news keeps what was lost."""

import pytest

from khgame.games.norman.screen import guide
from khgame.games.norman.screen.painter import Painter
from khgame.games.norman.screen.presenter import NormanPresenter
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.theme import Theme
from tests.games.norman.build import fight, option, play, skirmish, unit
from tests.tui.terminal import LARGE, SMALL, playing

SPARE = unit("foe PK 9", "0218")


def items(screen):
    return {item.label: item for item in screen.scene.prompt.listing.items}


def facing_two():
    return skirmish(unit("van PK 1", "1010"), unit("foe PK 1", "0910", 1), unit("foe PK 2", "0911", -1), SPARE)


async def test_the_figures_and_the_map_cover_a_forced_second_target(saves):
    async with playing(play(facing_two(), "battle:van", "done"), saves, SMALL) as screen:
        assert items(screen)["PK 1 attacks PK 1 (f)"].note == "40/76"
        await screen.press("A", "enter")
        assert screen.map.count("×") == 2


async def test_a_unit_is_faced_so_as_to_have_only_one_enemy_to_attack(saves):
    async with playing(play(facing_two(), "battle:van", "unit:van-pk1"), saves, SMALL) as screen:
        await screen.press(items(screen)["Attack PK 1 (f)"].key, ".")
        assert [id for id in screen.decision.ids if id.startswith("shock")] == ["shock:van-pk1:foe-pk1"]


async def test_enter_declares_the_attacks_that_were_picked_while_moving_and_then_rolls_them(saves):
    horse = unit("van MM 1", "1208"), unit("van MM 2", "1214")
    foes = unit("foe AX 1", "0908"), unit("foe A 1", "0909"), unit("foe AX 2", "0914"), unit("foe A 2", "0915")
    async with playing(play(skirmish(*horse, *foes), "battle:van"), saves, SMALL) as screen:
        for capital, target in (("A", "AX 1"), ("B", "AX 2")):
            await screen.press(capital, "enter")
            await screen.press(next(item.key for label, item in items(screen).items() if target in label))
        await screen.press(".", "enter", "enter")
        declared = {attack.unit: attack.targets[0] for attack in screen.scene.view.position.attacks}
        assert declared == {"van-mm1": "foe-ax1", "van-mm2": "foe-ax2"}
        assert screen.scene.prompt.listing.marked.label == "Fight"


async def test_one_full_stop_too_many_does_not_throw_away_the_attacks_that_were_picked(saves):
    async with playing(
        play(skirmish(unit("van MM 1", "1208"), unit("foe AX 1", "0908")), "battle:van"), saves, SMALL
    ) as screen:
        await screen.press("A", "enter")
        await screen.press(next(item.key for label, item in items(screen).items() if "AX 1" in label), ".", ".")
        assert screen.decision.kind == "declare" and "1 attack that you picked" in screen.text
        await screen.press("y")
        assert screen.decision.kind != "declare"


async def test_a_move_that_would_block_a_friends_charge_says_so_and_comes_last(saves):
    ground = dict.fromkeys(("0809", "0811", "0709", "0710", "0711", "0911"), "~")
    units = unit("van MM 1", "1110"), unit("van PK 1", "0909"), unit("foe AX 1", "0810"), unit("foe AX 2", "0907")
    game = play(skirmish(*units, ground=ground), "battle:van", "unit:van-mm1", "to:1010")
    play(game, f"face:{game.state.units['van-mm1'].facing}", "unit:van-pk1")
    async with playing(game, saves, SMALL) as screen:
        *_, free, blocking = items(screen).values()
        assert (free.label, blocking.label) == ("Attack AX 2 (f)", "Attack AX 1 (f) !")
        assert blocking.details[0] == "! Blocks the charge of Van MM 1 on Foe AX 1"


async def test_a_move_that_takes_the_leader_from_his_men_says_so(saves):
    units = unit("van MM 1", "1410"), unit("van PK 1", "1411"), unit("van PK 2", "1412"), unit("foe AX 1", "0810")
    game = skirmish(*units, leaders={"van": "1410"}, ratings={"van": {"range": 2}})
    async with playing(play(game, "battle:van", "unit:van-mm1"), saves, SMALL) as screen:
        assert "! Its leader goes too, and leaves 2 out of command" in items(screen)["Charge AX 1 (f) !"].details


async def test_a_disordered_target_is_in_small_letters_and_before_as_sure_a_one(saves):
    units = unit("van MM 1", "1210"), unit("foe A 1", "0909"), unit("foe A 2", "0913", status="disordered")
    async with playing(play(skirmish(*units), "battle:van", "unit:van-mm1"), saves, SMALL) as screen:
        assert list(items(screen))[1].endswith(" a 2 (f)") and "Small letters: disordered" in screen.side


async def test_horse_that_cannot_charge_share_one_row(saves):
    horse = [unit(f"van MM {n}", f"15{n + 4:02}") for n in range(1, 6)]
    game = play(skirmish(unit("van PK 1", "1010"), *horse, unit("foe PK 1", "0910")), "battle:van", "done")
    async with playing(game, saves, SMALL) as screen:
        (row,) = (item for item in items(screen).values() if item.key == "×")
        assert row.label == "5 horse cannot charge" and row.details[0].startswith("MM 1, MM 2, MM 3, MM 4, MM 5: No ")


def test_all_along_the_line_leaves_out_rash_attacks_unless_all_are():
    def line(*defences):
        van = [unit(f"van PK {n}", f"10{3 * n:02}") for n in (1, 2, 3)]
        foes = [unit(f"foe PK {n}", f"09{3 * n:02}", each) for n, each in enumerate(defences, 1)]
        return play(skirmish(*van, *foes), "battle:van", "done")

    game = line(1, -3, 1)
    caption = option(game, "all").caption
    assert (caption.label, caption.unsafe) == ("Attack all along the line (2 of 3)", False)
    assert caption.details[0] == "! Left out, as the odds are poor: PK 2"
    assert [each.unit for each in play(game, "all").state.active.strikes] == ["van-pk1", "van-pk3"]
    caption = option(line(-3, -3, -3), "all").caption
    assert (caption.label, caption.unsafe) == ("Attack all along the line", True)


async def test_enter_continues_with_the_battle_that_is_likeliest_to(saves):
    game = skirmish(unit("van PK 1", "1510"), unit("rear PK 1", "1514"), SPARE, ratings={"rear": {"activation": 6}})
    async with playing(play(game, "standard:van", "to:1810"), saves, SMALL) as screen:
        assert (screen.decision.kind, screen.scene.prompt.listing.marked.label[:9]) == ("continue", "Rear: 70%")


def test_the_news_keeps_an_early_loss_before_later_blows_that_cost_nothing():
    van = [unit(f"van PK {n}", f"10{3 * n:02}") for n in range(1, 6)]
    foes = [unit(f"foe PK {n}", f"09{3 * n:02}", status="disordered" if n == 1 else "normal") for n in range(1, 6)]
    game = fight(skirmish(*van, *foes, leaders={"foe": "0915"}), "all", dice=[9, 4, 4, 4, 6, 0])
    while game.decision.kind == "choose-fight":
        game.choose(min(game.decision.ids))
    presenter = NormanPresenter(game.rules, game.content, Theme())
    news = presenter.news(game.view("north"), 0).for_seat("north")
    rows = ["".join(span.text for span in row) for row in presenter.news_rows(news, 70, 2)]
    assert "Foe PK 1: eliminated" in rows[0] and "Foe PK 5: disordered" in rows[1]


@pytest.mark.parametrize(("status", "drawn"), [("normal", "A★↑"), ("disordered", "Ap↑")])
def test_disorder_shows_on_a_leaders_unit_that_has_a_key(status, drawn):
    game = skirmish(unit("van PK 1", "1010", status=status), SPARE, leaders={"van": "1010"})
    painter = Painter(game.content, False, Theme("none"))
    rows = painter.rows(game.view(None).position, Marks(lit={"1010": "A"}), painter.size.region)
    assert any(drawn in "".join(span.text for span in row) for row in rows)


def test_the_guide_does_not_say_to_hold_back_when_a_unit_must_advance():
    units = unit("van PK 1", "1010"), unit("van PK 2", "1009"), unit("foe PK 1", "0910", status="disordered"), SPARE
    game = fight(skirmish(*units), "shock:van-pk1:foe-pk1", "shock:van-pk2:foe-pk1", dice=[9])
    assert game.decision.kind == "advance" and "must take the hex" in guide.lesson(game.decision, game.view("south"))


async def test_the_key_that_holds_the_line_does_not_go_on_to_give_up_the_turn(saves):
    units = unit("van PK 1", "1010"), unit("rear PK 1", "1514"), unit("foe PK 1", "0910", status="disordered"), SPARE
    async with playing(fight(skirmish(*units), "shock:van-pk1:foe-pk1", dice=[4]), saves, SMALL) as screen:
        assert screen.decision.kind == "advance"
        await screen.press(*items(screen)["Nobody: hold the line"].key * 3)
        assert (screen.decision.kind, screen.position.units["van-pk1"].hex) == ("continue", "1010")


@pytest.mark.parametrize(("status", "shoots"), [("normal", True), ("disordered", False)])
async def test_enter_does_not_spend_a_units_rally_on_a_poor_shot(status, shoots, saves):
    game = skirmish(unit("van A 1", "1010", status=status), unit("van PK 1", "1510"), unit("foe PK 1", "0810"))
    play(game, "battle:van", "unit:van-pk1", "to:1410")
    async with playing(play(game, game.decision.ids[0]), saves, SMALL) as screen:
        assert any("shoots" in label for label in items(screen))
        marked = screen.scene.prompt.listing.marked
        assert bool(marked and "shoots" in marked.label) == shoots


async def test_the_footer_offers_no_way_out_of_an_attack_that_must_go_on(saves):
    foes = unit("foe PK 1", "0910", status="disordered"), unit("foe PK 2", "0809"), unit("foe PK 3", "0810"), SPARE
    game = play(skirmish(unit("van AX 1", "1010"), *foes), "battle:van", "done")
    async with playing(game, saves, SMALL) as screen:
        assert ". no attack" in screen.text
    game.script_dice(9)
    play(game, "shock:van-ax1:foe-pk1", "done")
    async with playing(game, saves, SMALL) as screen:
        assert "The attack goes on" in screen.text and ". no attack" not in screen.text


async def test_the_score_counts_in_points_and_foretells_no_loss_check_once_the_battle_is_over(saves):
    async def score(game):
        async with playing(game, saves, LARGE) as screen:
            await screen.press("v")
            return screen.text

    game = skirmish(unit("van PK 1", "1010"), unit("foe PK 1", "0910", status="retired"), SPARE, level=1)
    assert "A loss check," in await score(game)
    game.script_dice(9, 9)
    text = await score(play(game, "battle:van", "done", "done"))
    assert game.result and "1 unit retired: 1 point" in text and "A loss check," not in text
