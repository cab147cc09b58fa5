"""A key means one thing, Enter is safe, and a chore takes one key."""

import pytest

from tests.games.norman.build import battle, blows, moved, play, skirmish, unit
from tests.tui.terminal import SMALL, playing

VAN = [unit(f"van AX {n}", f"10{n + 4:02}") for n in range(1, 7)]
FOES = [unit(f"foe PK {n}", f"09{n + 4:02}", 1) for n in range(1, 7)]


def in_contact(*options, dice=None):
    return play(skirmish(*VAN, *FOES, leaders={"van": "1107"}), *options, dice=dice)


def keys_shown(screen):
    return {item.label: item.key for item in screen.scene.prompt.listing.items if item.run}


def marked(screen):
    return screen.scene.prompt.listing.marked.label


async def test_attacks_keep_their_keys_as_others_are_declared(saves):
    async with playing(in_contact("battle:van"), saves, SMALL) as screen:
        letters = keys_shown(screen)
        await screen.press(".")
        first = keys_shown(screen)
        assert all(first[f"AX {n} attacks PK {n} (f)"] == letters[f"Axe {n}"] for n in range(1, 7))
        for key in "FAC":
            await screen.press(key, "enter")
            assert all(first.get(label, key) == key for label, key in keys_shown(screen).items())
        assert [attack.unit for attack in screen.position.attacks] == ["van-ax6", "van-ax1", "van-ax3"]
        await screen.press("A", "enter")
        assert (screen.decision.kind, len(screen.position.attacks)) == ("declare", 3)


async def test_a_capital_pressed_again_marks_the_units_other_attack(saves):
    async with playing(in_contact("battle:van", "done"), saves, SMALL) as screen:
        seen = []
        for _ in range(3):
            await screen.press("B")
            seen.append(marked(screen))
        assert sorted(seen[:2]) == ["AX 2 attacks PK 2 (f)", "AX 2 attacks PK 3 (f)"] and seen[2] == seen[0]


@pytest.mark.parametrize(
    "options", [(), ("battle:van",), ("battle:van", "done"), ("battle:van", "done", "all", "done")]
)
async def test_no_capital_alone_changes_the_position(options, saves):
    async with playing(in_contact(*options), saves, SMALL) as screen:
        before = screen.position
        await screen.press(*"WADCEQUYNBF")
        assert screen.position == before


async def test_a_battle_has_the_same_digit_when_it_is_activated_and_when_it_continues(saves):
    async with playing(battle("hastings"), saves, SMALL) as screen:
        digits = keys_shown(screen)
        await screen.press("1", ".", "y")
        assert screen.decision.kind == "continue"
        again = {label.split(":")[0]: key for label, key in keys_shown(screen).items() if key.isdigit()}
        assert again == {"Normandy": digits["Normandy"], "Boulogne": digits["Boulogne"]}


async def test_an_archer_keeps_its_digit_when_another_has_shot(saves):
    game = skirmish(
        unit("van A 1", "1006"), unit("van A 2", "1012"), unit("foe PK 1", "0806"), unit("foe PK 2", "0812")
    )
    async with playing(play(game, "battle:van", dice=[0, 0]), saves, SMALL) as screen:
        before = keys_shown(screen)
        await screen.press("5")
        assert marked(screen) == "A 1 shoots PK 1 (f)" and screen.position.units["van-a1"].movement
        await screen.press("enter")
        assert "A 1 shoots PK 1 (f)" not in keys_shown(screen)
        assert keys_shown(screen).items() <= before.items() and marked(screen) == "A 2 shoots PK 2 (f)"


async def test_enter_never_takes_a_shield_wall_off_its_hill_and_passing_is_one_key(saves):
    game = moved(battle("hastings"), normandy_pk1="2111", normandy_pk2="2112")
    async with playing(play(game, "pass"), saves, SMALL) as screen:
        walls = {id: each for id, each in screen.position.units.items() if each.shield_wall}
        await screen.press("n")
        assert (screen.decision.seat, screen.position.clock, screen.scene.panel) == ("norman", 14, None)
        await screen.press("n", "y")
        kinds = []
        while screen.decision.seat == "saxon" and len(kinds) < 8:
            kinds.append(screen.decision.kind)
            await screen.press("enter")
        assert "orders" in kinds and len(walls) > 20
        assert all(
            (screen.position.units[id].hex, screen.position.units[id].shield_wall) == (each.hex, True)
            for id, each in walls.items()
        )


async def test_enter_advances_a_battle_only_before_any_of_it_has_moved(saves):
    async with playing(play(skirmish(*VAN, unit("foe PK 1", "0202")), "battle:van"), saves, SMALL) as screen:
        assert marked(screen).startswith("Advance")
        await screen.press("A", "enter", "down", "enter", "enter")
        assert marked(screen) == "Finish moving"


async def test_enter_makes_no_attack_that_is_likelier_to_fail(saves):
    game = skirmish(unit("van PK 1", "1010"), unit("van PK 2", "1011"), unit("foe AX 1", "0911", -2))
    async with playing(play(game, "battle:van", "done"), saves, SMALL) as screen:
        assert marked(screen) == "Make no attack"


async def test_enter_does_not_spend_a_standard_on_nobody(saves):
    async with playing(in_contact("standard:van"), saves, SMALL) as screen:
        await screen.press("enter")
        assert screen.decision.kind == "standard"


async def test_a_retreat_is_chosen_by_the_compass(saves):
    game = skirmish(unit("van AX 1", "1010"), unit("foe PK 1", "0910"))
    async with playing(play(game, "battle:van", "done", "shock:van-ax1:foe-pk1", "done", dice=[9]), saves) as screen:
        await screen.press("a")
        assert screen.position.units["foe-pk1"].hex == "0909"


async def test_one_key_takes_every_fight_though_the_enemy_must_retreat_between_them(saves):
    game = in_contact("battle:van", "done", "all", "done", dice=[9, 2, 2, 2, 2, 2])
    async with playing(game, saves, SMALL) as screen:
        await screen.press("y")
        assert (screen.decision.seat, screen.decision.kind) == ("north", "retreat")
        await screen.press("y", ".")
        assert len(blows(screen.session.game)) == 6


async def test_all_along_the_line_says_whom_it_leaves_out(saves):
    line = [unit(f"van AX {n}", f"10{n + 4:02}", shield_wall=n > 2) for n in range(1, 7)]
    async with playing(play(skirmish(*line, *FOES), "battle:van", "done"), saves, SMALL) as screen:
        assert marked(screen) == "Attack all along the line (2 of 6)" and "6)" in screen.side
        assert "Left out, to keep the shield wall: AX 3, AX 4, AX 5 and AX 6" in screen.side


async def test_lewes_says_why_it_opens_with_chester(saves):
    async with playing(battle("lewes"), saves, SMALL) as screen:
        assert screen.decision.kind == "orders" and "must" in screen.side and "Chester" in screen.side


@pytest.mark.parametrize("number", [1, 2])
async def test_a_shot_chosen_with_a_move_is_fired_at_the_enemy_that_it_names(number, saves):
    game = skirmish(unit("van A 1", "1410"), unit("foe PK 1", "0810"), unit("foe PK 2", "0811"))
    async with playing(play(game, "battle:van", "unit:van-a1", dice=[9]), saves, SMALL) as screen:
        await screen.press(keys_shown(screen)[f"Shoot PK {number} (f)"])
        hit = [id for id, each in screen.position.units.items() if each.status == "disordered"]
        assert hit == [f"foe-pk{number}"]


async def test_a_battles_digit_seizes_with_the_best_counter_and_a_shot_is_on_the_screen(saves):
    units = unit("van A 1", "1010"), unit("rear PK 1", "1515"), unit("foe PK 1", "0810")
    game = skirmish(*units, hands={"north": ("opportunity-1", "opportunity-5"), "south": ("negation",)})
    async with playing(game, saves, SMALL) as screen:
        game.script_dice(9, 0, 0)
        await screen.press("1")
        while screen.decision.kind == "sway":
            await screen.press("n")
        await screen.press("enter")
        assert "fires at Foe PK 1: disordered" in screen.side
        await screen.press(".", "2")
        assert screen.decision.kind == "seize" and screen.side.count("to negate it") == 1
        await screen.press("1")
        assert screen.position.armies["north"].played == ("opportunity-5",)


async def test_enter_holds_the_line_after_a_fight(saves):
    game = skirmish(unit("van AX 1", "1010"), unit("foe PK 1", "0910", status="disordered"))
    play(game, "battle:van", "done", "shock:van-ax1:foe-pk1", "done", dice=[4])
    async with playing(game, saves, SMALL) as screen:
        assert screen.decision.kind == "advance"
        await screen.press("enter")
        assert screen.position.units["van-ax1"].hex == "1010"
