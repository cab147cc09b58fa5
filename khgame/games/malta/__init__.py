"""Knights of Justice: the siege of Malta, 1565, on a hex map."""

from khgame.engine.files import DATA
from khgame.engine.game_info import Action, GameInfo, Lesson

GAME = GameInfo(
    id="malta",
    title="Knights of Justice",
    order=3,
    publisher="The Wargamer, issue 50",
    caveat="Its designer's name was not found. The sequence of play is from a review; the map, the counters, the table"
    " and nearly every number are the project's own.",
    scenarios={
        id: DATA / "malta" / "scenarios" / f"{id}.toml" for id in ("great-siege", "st-elmo", "birgu-and-senglea")
    },
    lesson=Lesson("st-elmo", "muslim", "A guided siege of St Elmo."),
    ruleset=f"{__name__}.ruleset:Malta",
    presenter=f"{__name__}.screen.presenter:MaltaPresenter",
    odds=f"{__name__}.lab.odds_commands:COMMANDS",
    actions=(
        Action("fight_on", "malta", ("g",), "fight on", "Go on with the storm until something changes", False),
        Action("sight", "malta", ("b",), "sight", "Lens: what the siege guns can hit"),
        Action("fewer", "malta", ("[",), "fewer", "One unit fewer in the marked garrison", False),
        Action("more", "malta", ("]",), "more", "One unit more in the marked garrison", False),
    ),
)
