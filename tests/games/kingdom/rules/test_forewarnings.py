"""What a player is told beforehand is what he then meets."""

from khgame.games.kingdom.queries.routes import Routes
from tests.games.kingdom.build import army, begin_year, label, marching, play, pool, position, siege


def leaving_a_siege():
    return marching(army("saladin", 8, at="acre"), army("richard", 6, at="acre", inside=True), siege("acre"))


def caption(game, id):
    return next(option.caption for option in game.decision.options if option.id == id)


def test_a_route_allows_for_the_army_that_leaving_a_siege_sets_free():
    game = leaving_a_siege()
    routes = Routes(game)
    foretold = routes.outlook(routes.to["tyre"][0])
    assert any("Richard can intercept" in line for line in foretold)
    assert caption(game, "march:tyre").details[0].startswith("Richard can intercept")
    odds = label(play(game, "march:tyre", "decline"), "summon").rpartition(" ")[2]
    assert any(line.endswith(f"a call for surrender has {odds}") for line in foretold)


def test_withdrawing_tells_the_chance_of_the_surrender_that_could_follow():
    game = play(marching(army("saladin", 8, at="banyas"), army("guy", 2, at="tiberias")), "march:tiberias")
    (warning,) = caption(game, "withdraw").details
    odds = label(play(game, "withdraw"), "summon").rpartition(" ")[2]
    assert odds != "0%"
    assert f"{odds} that it surrenders" in warning


def test_the_suggested_muster_is_near_the_enemy_and_a_missing_site_says_why():
    game = begin_year(position(pool("saladin", 12), turn=2), dice=[1, 6])
    while not (game.decision.kind == "muster" and game.decision.seat == "muslim"):
        game.choose(game.decision.suggestion)
    site = game.decision.suggestion.removeprefix("muster:")
    distance = game.content.distance[site]
    assert min(distance[prize] for prize in ("antioch", "tripoli", "acre", "jerusalem")) <= 2
    reasons = {refusal.place: refusal.reason for refusal in game.decision.refusals}
    assert "in a province that his power controls" in reasons["ailah"]
