"""Kingdom of Heaven: The Crusader States 1097-1291.

docs/kingdom/rules.md is the manual for these rules, and docs/contributing.md is the map of this package.
"""

from khgame.engine.files import DATA
from khgame.engine.game_info import Action, GameInfo, Lesson, scenario_files

GAME = GameInfo(
    id="kingdom",
    title="Kingdom of Heaven",
    order=1,
    designer="Scott de Brestian",
    publisher="Multi-Man Publishing",
    caveat="The scenarios and charts are the printed ones; the map's links, the cards and most of the rules are a"
    " reconstruction.",
    scenarios=scenario_files(DATA / "kingdom" / "scenarios"),
    examples=scenario_files(DATA / "kingdom" / "examples"),
    lesson=Lesson("A", "christian", "A guided first year of the First Crusade."),
    ruleset=f"{__name__}.ruleset:Kingdom",
    presenter=f"{__name__}.screen.presenter:KingdomPresenter",
    odds=f"{__name__}.lab.odds_commands:COMMANDS",
    scopes={"units": "Picking units", "intercept": "Intercepting"},
    actions=(
        Action("provinces", "kingdom", ("g",), "provinces", "Lens: who governs each province"),
        Action("cards", "kingdom", ("b",), "cards", "Browse the cards: in effect, discarded, all"),
        Action("never", "intercept", ("0",), "not this march", "Do not intercept for the rest of this march", False),
        Action("regroup", "kingdom", ("p",), "pick up", "Pick up or drop off pieces on the march", False),
        Action("all_units", "units", ("a",), "all", "Take all that the leader can command", False),
        Action("no_units", "units", ("0",), "none", "Take no units", False),
        Action("cavalry", "units", ("c",), "cavalry", "Take only cavalry", False),
        Action("garrison", "units", ("x",), "leave one", "Leave the weakest unit behind", False),
    ),
)
