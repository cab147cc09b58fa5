"""Batches with any number of seats, whatever they are called."""

import csv
import re
from statistics import fmean

import pytest

from khgame import catalog
from khgame.bots import make_bot
from khgame.engine.game import Game
from khgame.engine.result import Result
from khgame.engine.stats import GameStats
from khgame.lab import batch, results, strength, text_report
from khgame.lab.csv_report import games_csv
from khgame.lab.game_spec import GameOutcome, GameSpec
from khgame.lab.html_report import page
from tests.example_game import SEATS
from tests.example_game.auction.ruleset import Auction
from tests.example_game.auction.state import Terms


@pytest.fixture
def auction(monkeypatch):
    rules = Auction()
    monkeypatch.setattr(catalog, "RULESETS", {rules.id: rules})
    monkeypatch.setattr(catalog, "open_scenario", lambda *_: (rules, Terms()))
    return rules


def result_of(rules, seed, players):
    game = Game.start(rules, Terms(), seed)
    list(batch.play_out(game, {seat: make_bot(players.get(seat, "random"), seed, seat) for seat in SEATS}))
    return game.result


def rows_of(text):
    return list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))


def test_a_batch_of_three_seats_reports_each_ones_mean_place(auction, host):
    command = "sim sale --games 25 --seed 0 --jobs 1 --compare sale"
    found, played = host.json(command), [result_of(auction, seed, {}) for seed in range(25)]
    assert found["wins"] == {seat: sum(seat in each.winners for each in played) for seat in SEATS}
    assert found["places"] == {seat: fmean(each.ranks[seat] for each in played) for seat in SEATS}
    assert sum(found["shares"].values()) == pytest.approx(1.5)
    text = host.run(f"{command} --csv a.csv --html a.html").out
    html = (host.folder / "a.html").read_text(encoding="utf-8")
    for seat, place in found["places"].items():
        assert re.search(rf"{seat.title()} +{place:.2f}\n", text) and f"<td>{seat.title()}</td><td>{place:.2f}" in html
        assert f"{seat.title()} wins +0.0 points (98.3% interval" in text and f"{seat.title()} mean place +0.00" in text
    rows = rows_of((host.folder / "a.csv").read_text(encoding="utf-8"))[:25]
    assert [{seat: int(row[f"{seat}_place"]) for seat in SEATS} for row in rows] == [each.ranks for each in played]


def test_strength_is_scored_by_rank_from_every_seat(auction):
    played = list(strength.pairs("random", "random", ["sale"], each=10, first_seed=0, jobs=1))
    assert [each.scores for each in played] == [
        tuple(map(result_of(auction, seed, {}).share, SEATS)) for seed in range(10)
    ]
    assert strength.score(played)[0] == pytest.approx(0.5)


def test_a_defeat_for_everybody_is_not_a_draw(auction, host, monkeypatch):
    monkeypatch.setattr(Game, "result", property(lambda _: Result((), "Ruin.", defeat=True).with_ranks(SEATS)))
    assert strength.play_pair("random", "random", ["sale"], 0, 0).scores == (0, 0, 0)
    found = host.json("sim sale --games 2 --jobs 1 --csv a.csv")
    assert (found["draws"], found["defeats"], found["shares"]) == (0, 2, dict.fromkeys(SEATS, 0))
    assert [row["result"] for row in rows_of((host.folder / "a.csv").read_text("utf-8"))] == ["defeat"] * 2
    assert re.search(r"Draws +0 .*\n  Everybody lost +2 ", host.run("sim sale --games 2 --jobs 1").out)


NAMES = "draws draw defeat defeats error errors games seed result wins items values keys title none"


@pytest.mark.quick_cases(4)
@pytest.mark.parametrize("name", NAMES.split())
def test_no_seats_name_is_taken_for_a_word_of_the_reports(name, auction):
    """The seat wins one game, its rival two, and there are three draws, four defeats and five crashes."""
    seats = (name, f"{name[0]}-rival")
    made = results.BatchResults(GameSpec(auction.id, "{}", False, dict.fromkeys(seats, "random")))
    stats = GameStats(name, {seat: {"start": 0, name: 5 + 4 * index} for index, seat in enumerate(seats)})
    ends = [Result(seats[:1], ""), *[Result(seats[1:], "")] * 2, *[Result((), "")] * 3]
    for result in ends + [Result((), "", defeat=True)] * 4:
        made.add(GameOutcome(0, 1, result.with_ranks(seats), stats))
    for _ in range(5):
        made.add(GameOutcome(0, 1, error="Crashed"))
    found = {"seed": 0, "asked": 15, "seconds": 0, "source": name, "replay": "", **made.summary()}

    assert [*found["wins"].values(), found["draws"], found["defeats"], found["errors"]] == [1, 2, 3, 4, 5]
    assert found["intervals"][name] == list(batch.interval(1, 10))
    assert found["draws_interval"] == list(batch.interval(3, 10))
    assert name == "draws" or found["intervals"]["draws"] == found["draws_interval"]

    text, html = "\n".join(text_report.report(found, whole=True)), page(found, [None])
    bounds = [(f"{n}0", *(f"{end:.0%}" for end in batch.interval(n, 10))) for n in range(1, 5)]
    assert re.findall(r"(\d+)% +\(95% interval (\S+) to (\S+)\)", text) == bounds
    assert re.findall(r">(\d+)% \((\S+) to (\S+)\)<", html) == bounds
    assert re.findall(r"0\.0 +(\d\.0)\n", text) == ["5.0", "9.0"]
    assert re.search(r" 9 \| +\.*2\n", text) and re.search(r" 5 \| +[. ]*1\n", text)
    assert len(set(re.findall(r'height="22" fill="(#\w+)"', html))) == 4

    cells = [row["result"] for row in rows_of(games_csv({name: made}))]
    assert [cells.count(cell) for cell in dict.fromkeys(cells)] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("ids", ["draws errors values lost", "games seed fire items"])
def test_a_battle_whose_ids_are_words_of_the_reports_is_counted_truly(ids, host):
    first, second, one, two = ids.split()
    armies = [(first, one, "south", "03", "0103"), (second, two, "north", "06", "0803")]
    text = f"""game = "norman"\nid = "ford"\ntitle = "Ford"\ndate = "1100"\nlength = "short"\nclock = 4
            first = "{first}"\ntimed = "{first}"
            [map]\ncolumns = [1, 8]\nrows = [1, 6]\nshifted = "even"\nlower_columns = "north"\nlower_rows = "west"
            ground = {["......"] * 8}\n"""
    for army, battle, facing, column, standard in armies:
        text += f"""[armies.{army}]\nname = "{facing}"\nflight_level = 5\nseizure_counters = 1
                facing = "{facing}"\nstandard = "{standard}"
                [armies.{army}.battles.{battle}]\nname = "{facing}"\nletter = "{facing[0]}"
                leader = {{ name = "{facing}", activation = 3, range = 3, overall = true }}
                lines = [{{ hexes = "{column}02-{column}03", units = ["MM 1 0", "MM 2 0"] }}]\n"""
    host.write(text)
    found = host.json("sim mine.toml --games 3 --seed 1 --jobs 1 --html a.html --csv a.csv --force")
    for battle in (one, two):
        assert [row["id"] for row in found["tables"]["units"]["rows"]].count(battle) == 1
    assert found["intervals"][first] == list(batch.interval(found["wins"][first], 3))
    assert sum(found["wins"].values()) + found["draws"] == found["games"] == 3 and not found["errors"]
