"""The colours of any hex map. A painter adds them to its theme."""

from collections.abc import Mapping

from khgame.tui.kit.theme import Shades

#: Bare ground has a colour for each height up to this.
HIGHEST = 3


def shaded(name: str, full: str, dark: int, light: int) -> dict[str, Shades]:
    """Three shades of a ground or a wash, so that in full colour a hex stands apart from its neighbours."""
    levels = bytes.fromhex(full[1:])
    return {f"{name}-{n}": ("#" + bytes(level + 5 * n for level in levels).hex(), dark, light, None) for n in range(3)}


COLOURS: Mapping[str, Shades] = {
    "stream": ("#4a94c8", 32, 33, 6),
    "grid": ("#757a5a", 242, 144, None, "dim"),
    "tree": ("#62a45a", 71, 22, 2),
    "reed": ("#7fb8a8", 109, 30, 6),
    "slope": ("#9c8752", 137, 94, None, "dim"),
    "cliff": ("#d9743a", 166, 124, 1),
    "coast": ("#b8ad85", 144, 31, 6),
    "wall": ("#d8d4cc", 252, 238, 7),
    "highway": ("#c9bd94", 180, 95, None),
    **shaded("field0", "#363d28", 236, 187),
    "field0-1": ("#3b422d", 237, 151, None),
    **shaded("field1", "#4c4d2c", 58, 186),
    **shaded("field2", "#625833", 94, 180),
    **shaded("field3", "#77623c", 95, 179),
    **shaded("woods", "#1f3d20", 22, 114),
    **shaded("marsh", "#274340", 23, 152),
    **shaded("track", "#4e4a38", 239, 223),
    **shaded("town", "#5a4f48", 240, 249),
    **shaded("river", "#1f4c70", 24, 74),
    **shaded("reach", "#4d6b55", 65, 194),
    **shaded("peril", "#8a5a30", 131, 217),
    **shaded("arc", "#9a8a2e", 100, 228),
    **shaded("path", "#c49a1a", 136, 220),
    **shaded("focus", "#c9c2a6", 250, 244),
}
