"""Makes up battles for Norman Conquests at random, so that its bots are fitted and tried on more than the shipped ones.

.venv/bin/python scripts/made_up_battles.py FOLDER --seed 100000 --battles 40
"""

import argparse
import json
import tempfile
from pathlib import Path
from random import Random

import khgame

COLUMNS, ROWS = 20, 18
#: Each kind of unit with how often a line is of it, and its flight points.
KINDS = {"PK": (5, 2), "AX": (2, 2), "MM": (5, 3), "DM": (1, 3)}
MISSILES = "A", "A", "CB", "LB"


def patch(random, most):
    """The cells of a rectangle, as row and column of the map's picture."""
    column, row = random.randrange(3, COLUMNS - 4), random.randrange(-1, ROWS)
    return {(column + x, row + y) for x in range(random.randint(1, most)) for y in range(random.randint(2, most + 2))}


def picture(signs, blank):
    rows = [" " * (x % 2) + " ".join(signs.get((x, y), blank) for y in range(ROWS)) for x in range(COLUMNS)]
    return json.dumps(rows)


def field(random, taken, middle):
    """Rough ground, hills, and sometimes a river between the armies. `taken` are the cells in which units start."""
    ground, heights = {}, {}
    for _ in range(random.choice((0, 1, 2, 4, 6))):
        ground |= dict.fromkeys(patch(random, 3) - taken, random.choice("wwwmmt"))
    for _ in range(random.choice((0, 0, 1, 2))):
        heights |= dict.fromkeys(patch(random, 7), "1")
    if random.random() < 0.15:
        ground |= {(middle - 1, row): "~" for row in range(ROWS)}
        ground |= {(middle - 1, row): "=" for row in random.sample(range(3, ROWS - 3), random.randint(2, 5))}
    return [
        f"[map]\ncolumns = [1, {COLUMNS}]\nrows = [1, {ROWS}]",
        'shifted = "even"\nlower_columns = "north"\nlower_rows = "west"',
        f"ground = {picture(ground, '.')}\nheights = {picture(heights, '0')}",
    ]


def army(random, name, front, back, size, taken):
    """Its Battles stand side by side, each in one or two lines. `back` is 1 or -1, the way to its rear."""
    count, points, battles = random.choice((1, 2, 2, 3, 3, 3)), 0, []
    widths = [
        min(max(round(random.uniform(0.6, 1.4) * size / count / 1.5), 2), ROWS // count - 1) for _ in range(count)
    ]
    row = random.randint(1, ROWS + 1 - sum(widths))
    row = (row + (ROWS + 1 - sum(widths)) // 2 + 1) // 2
    for number, width in enumerate(widths):
        kinds = random.choices([*KINDS], [often for often, _ in KINDS.values()], k=random.choice((1, 1, 2)))
        if random.random() < 0.4:
            kinds.insert(random.choice((0, len(kinds))), random.choice(MISSILES))
        column, lines = front + back * random.choice((0, 0, 1, 2)), []
        for kind in kinds:
            units = width if kind in KINDS else random.randint(1, min(width, 3))
            defence = random.choice((-1, 0, 0, 1)) if kind in KINDS else random.choice((1, 2))
            named = [f"{kind} {ROWS * len(lines) + each + 1} {defence}" for each in range(units)]
            hexes = f"{column:02}{row:02}" + f"-{column:02}{row + units - 1:02}" * (units > 1)
            lines.append(f'{{ hexes = "{hexes}", units = {json.dumps(named)} }}')
            taken |= {(column - 1, row - 1 + each) for each in range(units)}
            column, points = column + back, points + units * KINDS.get(kind, (0, 2))[1]
        rear = min(max(front + 6 * back, 1), COLUMNS)
        taken.add((rear - 1, row - 1))
        ratings = f"activation = {random.randint(2, 5)}, range = {random.randint(2, 4)}"
        ratings += f", charisma = {random.choice((0, 0, 1, 1, 2))}" + ", overall = true" * (number == count // 2)
        letter = "abcdef"[number + 3 * (back > 0)]
        battles += [
            f'[armies.{name}.battles.{name}{number}]\nname = "{name.title()} {number}"\nletter = "{letter}"',
            f'leader = {{ name = "Lord {name.title()} {number}", {ratings} }}',
            f'standard = "{rear:02}{row:02}"\nlines = [{", ".join(lines)}]',
        ]
        row += width
    level, wall = max(round(points * random.uniform(0.35, 0.6)), 12), random.choice(("never", "allowed", "formed"))
    head = f'[armies.{name}]\nname = "{name.title()}"\nflight_level = {level}\nshield_wall = "{wall}"'
    return [head, f'seizure_counters = {random.randint(1, 4)}\nfacing = "{"north" if back > 0 else "south"}"', *battles]


def battle_text(seed):
    random, taken, middle = Random(seed), set(), COLUMNS // 2
    size, (first, timed) = random.randint(8, 20), random.choices(("north", "south"), k=2)
    parts = [
        f'game = "norman"\nid = "made-up-{seed}"\ntitle = "Made up"\ndate = "1100"\nlength = "30 minutes"',
        f'first = "{first}"\ntimed = "{timed}"\nclock = {random.randint(7, 14)}',
        *army(random, "north", middle - random.randint(1, 4), -1, size * random.uniform(0.85, 1.15), taken),
        *army(random, "south", middle + random.randint(2, 5), 1, size * random.uniform(0.85, 1.15), taken),
        *field(random, taken, middle),
    ]
    return "\n".join(parts) + "\n"


def write_battle(folder, seed):
    path = Path(folder, f"made-up-{seed}.toml")
    path.write_text(battle_text(seed), encoding="utf-8")
    return path


def made_up_game(seed):
    with tempfile.TemporaryDirectory() as folder:
        return khgame.new_game(write_battle(folder, seed), seed=seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=100_000, help="the first; fitting uses seeds below this default")
    parser.add_argument("--battles", type=int, default=40)
    args = parser.parse_args()
    args.folder.mkdir(exist_ok=True)
    for seed in range(args.seed, args.seed + args.battles):
        write_battle(args.folder, seed)


if __name__ == "__main__":
    main()
