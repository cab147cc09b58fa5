from khgame import catalog
from khgame.cli import main
from tests.example_game import new_auction


def test_the_odds_are_refused_for_another_games_scenario(monkeypatch, capsys):
    other = new_auction()
    monkeypatch.setattr(catalog, "open_scenario", lambda _: (other.rules, other.content))
    assert main(["odds", "surrender", "--resistance", "3", "--scenario", "sale.toml"]) == 1
    assert "sale.toml: these odds are Kingdom of Heaven's" in capsys.readouterr().err
