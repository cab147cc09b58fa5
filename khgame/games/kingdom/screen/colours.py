"""The colours of the map's terrain and links."""

from khgame.tui.kit.theme import Shades

COLOURS: dict[str, Shades] = {
    "land": ("#363a2b", 236, 187, None),
    "desert": ("#54452a", 58, 223, None),
    "sea": ("#0b1c2e", 17, 153, None),
    "shallows": ("#132a42", 18, 152, None),
    "river": ("#235274", 24, 74, None),
    "road": ("#c9bd94", 180, 95, None),
    "pass": ("#ff9c40", 215, 166, 3),
    "crossing": ("#e08ad0", 176, 127, 5),
    "open": ("#535846", 240, 230, None),
    "harsh": ("#786238", 94, 180, None),
}
