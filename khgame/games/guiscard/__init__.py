"""Guiscard: the Normans in southern Italy, as a campaign whose fights are played man to man."""

from khgame.engine.files import DATA
from khgame.engine.game_info import Action, GameInfo, Lesson

_SCENARIOS = "calabria", "melfi", "popes-war", "bisignano", "olivento", "san-martino", "cerami"

GAME = GameInfo(
    id="guiscard",
    title="Guiscard",
    order=4,
    designer="Buxeria",
    publisher="Historic'One",
    caveat="The campaign's tables and its order of play are from the play aid. The maps, the scenarios and most of the"
    " fight are the project's own.",
    scenarios={id: DATA / "guiscard" / "scenarios" / f"{id}.toml" for id in _SCENARIOS},
    lesson=Lesson("calabria", "norman", "A guided campaign in Calabria."),
    ruleset=f"{__name__}.ruleset:Guiscard",
    presenter=f"{__name__}.screen.presenter:GuiscardPresenter",
    odds=f"{__name__}.lab.odds_commands:COMMANDS",
    actions=(
        Action("next_map", "guiscard", ("b",), "other map", "Show the campaign's map, or the field of the last fight"),
        Action("watch", "guiscard", ("p",), "watch", "Play the last fight back, a turn at a time"),
        Action("drill", "guiscard", ("g",), "drill", "Hand your side of this fight to the drill", False),
        Action(
            "whole_turn", "guiscard", ("]",), "whole turn", "Play the rest of this turn of a fight as proposed", False
        ),
    ),
)
