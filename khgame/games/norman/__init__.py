"""Norman Conquests: seven battles on a hex map."""

from khgame.engine.files import DATA
from khgame.engine.game_info import Action, GameInfo, Lesson, scenario_files

#: In the order of their dates.
_BATTLES = "civitate", "fulford", "stamford-bridge", "hastings", "caldbec-hill", "tinchebrai", "lewes", "evesham"

GAME = GameInfo(
    id="norman",
    title="Norman Conquests",
    order=2,
    designer="Ralph Shelton and Richard H. Berg",
    publisher="GMT Games",
    caveat="The armies, special rules and sequence of play are the printed ones; the maps, the charts, most of the"
    " rules and all of Fulford are a reconstruction.",
    scenarios={id: DATA / "norman" / "battles" / f"{id}.toml" for id in _BATTLES},
    examples=scenario_files(DATA / "norman" / "examples"),
    lesson=Lesson("civitate", "norman", "A guided battle of Civitate."),
    ruleset=f"{__name__}.ruleset:Norman",
    presenter=f"{__name__}.screen.presenter:NormanPresenter",
    actions=(
        Action("command", "norman", ("g",), "command", "Lens: the leaders' ranges, and who is out of command"),
        Action("counters", "norman", ("b",), "counters", "The seizure counters: all, and those played"),
        Action("turn_left", "norman", ("[",), "turn left", "Turn the whole Battle to its left", False),
        Action("turn_right", "norman", ("]",), "turn right", "Turn the whole Battle to its right", False),
    ),
)
