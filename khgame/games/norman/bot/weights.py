"""The numbers in the captain's judgement. `scripts/fit_norman_captain.py` tunes them by self-play."""

from functools import cache

from khgame.engine.files import DATA, read_toml
from khgame.engine.frozen import frozen

FILE = DATA / "norman" / "captain.toml"


@frozen
class Weights:
    """In flight points, unless it is a share or a number of hexes."""

    #: What an ordinary unit's fighting power loses by disorder, retiring and elimination.
    disordered: float
    retired: float
    eliminated: float
    #: The powers to which it raises the share of the battle that is left, for the first of those and for the others.
    fleeting: float
    lasting: float
    #: What a disorder is worth the less if the unit falls back out of reach.
    escape: float
    #: What a continued attack is worth after a retreat, and after a kill.
    continued: float
    continued_kill: float
    #: The shares that it counts of the very attack that would follow, and of the danger in the hex advanced into.
    continuing: float
    drawn_on: float
    #: The share that it counts of a unit's attack on a second enemy, and of the fire that it draws as it closes.
    second_enemy: float
    reaction: float
    #: How much more an enemy's flight points count in a Free Activation whose loss check may break it.
    checked: float
    #: An army's losses count for less once it is within this many points of being sure to break.
    last_points: float
    #: How much more an enemy's disorder is worth if another Battle that can reach it is sure to act next.
    follow_through: float
    #: And if many of its own units are near enough to strike at it.
    hunting: float
    #: And if it is in the enemy's Battle that has most to strike with.
    spoiling: float
    #: A disorder often ends in a kill, so it grows with a unit's flight points, to this power.
    prize: float
    #: The power of horse and of missile units, where other foot have 1.
    horse: float
    missile: float
    #: How much more its own losses count than the enemy's, and the more so as its army is the nearer to breaking.
    own_loss: float
    nearer_breaking: float
    #: The share of a disorder's cost that an attacker counts for being thrown into one: wherever it is, and for each
    #: enemy that could then fall on it.
    repulse: float
    repulse_an_enemy: float
    #: What the enemy loses, on the whole, for each of its attackers that is thrown into disorder.
    their_repulse: float
    #: How much less it fears the enemy, the likelier it is to continue.
    keeping_turn: float
    #: How much the danger in a hex goes by the number of enemies that could reach it.
    crowding: float
    #: The shares that it fears of the best attack on a hex by one enemy, of the best by several, and of a shot.
    one_attacker: float
    several_attackers: float
    shot: float
    #: How much more it fears for a disordered unit, for missiles, and for a unit that could be shot and then attacked.
    shaken_fear: float
    missile_fear: float
    softened_fear: float
    #: The enemy has only so many units, and spends none on an attack that gains less than this.
    not_worth: float
    #: How much more it fears them before battle is joined.
    first_blow: float
    #: The shares of that danger that count against the hex of an attack, and against the hex that it leaves.
    exposure: float
    relief: float
    #: For each unit that attacks, in a Battle that is pressing forward.
    eagerness: float
    #: An attack's value is divided by its number of units to this power, so that none takes more than it needs.
    economy: float
    #: A shot at a unit that can then be attacked is worth this much more.
    softening: float
    #: For each hex nearer the enemy, and the share of that for the side that is not timed, once battle is joined.
    progress: float
    support: float
    #: With fewer ticks than this on the clock, the timed side grows rash.
    haste: float
    #: A Battle marches in formation while the enemy is further off than this.
    march: float
    #: For a friend on each flank, a level of height, a shield wall, and a rest that rallies.
    line: float
    height: float
    wall: float
    rest: float
    #: What a disordered unit gives up by attacking: its rest or, if it is next to the enemy, its chance to get away.
    rest_forgone: float
    flight: float
    #: For keeping its place in a line that waits for the enemy.
    hold: float
    #: For standing where the enemy could fall on a disordered friend, and for advancing to face a disordered enemy.
    screen: float
    chase: float
    #: For missiles that stand next to a fresh enemy, who can then attack without drawing their fire.
    contact: float
    #: For each hex by which a unit strays from its Battle.
    stray: float
    #: For each unit that would have no Standard to retire to, and how far from the enemy a Standard is planted.
    standard: float
    standard_distance: float
    #: For each unit in command, and the share that it fears of its leader's risk.
    command: float
    leader_risk: float
    #: The share that it counts of what his charisma adds to an attack, and what a point of it is worth in danger.
    charisma: float
    steadying: float
    #: How much riskier it is for him to be with a unit that attacks.
    leading_attack: float
    #: For a leader whom the overall commander helps to continue.
    near_chief: float
    #: In choosing an Activation: for a hex of march by a unit, a share of the danger to its units, a retired unit
    #: rallied, the whole clock, and a sure win at the loss check.
    approach: float
    rescue: float
    rally: float
    clock: float
    victory: float
    #: For a unit that could rest, and the share that it counts of each unit's best shot.
    resting: float
    shooting: float
    #: The share that it counts of what another Battle may gain by continuing.
    follow_up: float
    #: What keeping the turn is worth in itself, and the share of what its blows gain that is flight points at once.
    tempo: float
    at_once: float
    #: For each unit that is waiting to come on.
    arrival: float
    #: What a counter must gain to be played, and what it is worth to be the next to act.
    seizure: float
    initiative: float
    #: The share that it counts of the loss check that a seizure puts off.
    check_put_off: float
    #: What Battle Cry and Unsteady Troops are worth if they are kept, and a unit that one fits or unfits to attack.
    cry: float
    unsteady: float
    fitness: float


@cache
def fitted() -> Weights:
    return Weights(**read_toml(FILE))
