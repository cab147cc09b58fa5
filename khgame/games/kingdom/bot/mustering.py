"""Answers that put pieces on the map: mustering, set-up choices and garrison steps."""

from collections.abc import Mapping, Sequence

from khgame.engine.steps import argument
from khgame.games.kingdom.bot.defence import LARGEST_GARRISON
from khgame.games.kingdom.bot.orders import Answer, next_change
from khgame.games.kingdom.bot.plans import Plan, shift
from khgame.games.kingdom.bot.position import Evaluation
from khgame.games.kingdom.content.bundle import FAR
from khgame.games.kingdom.pieces import NOBODY, Force, tally, together
from khgame.games.kingdom.rules.deployment import Deployment
from khgame.games.kingdom.rules.gather import best
from khgame.games.kingdom.rules.mustering import ANY_NUMBER, Muster, MusterAt, ShiftGarrison, Site
from khgame.games.kingdom.rules.stacks import command, outside
from khgame.games.kingdom.special.setup_choices import StripCastle
from khgame.games.kingdom.state import KingdomState

#: A garrison step is moved only to a castle that needs it this much more.
WORTH_SHIFTING = 0.2
#: A castle that needs its full garrison less than this is stripped.
WORTH_STRIPPING = 0.3
#: How many places for an army a search is given.
MOST_SITES = 4


def _joining(evaluation: Evaluation, space: str, force: Force) -> float:
    """What it is worth to add the force to whatever stands in a space."""
    present = outside(evaluation.state, evaluation.side, space)
    both = present.plus(force, evaluation.state.content.rank)
    return evaluation.weigh(shift(evaluation.stack_worth(space, both), evaluation.stack_worth(space, present)))


def _army(evaluation: Evaluation, space: str, site: Site, pool: Force) -> Plan:
    """As much of the pool as the site can take."""
    leaders = pool.leaders[: len(pool.leaders) if site == ANY_NUMBER else site.leader]
    force = Force(leaders, best(pool.units, site.units + command(evaluation.state, leaders)))
    value = _joining(evaluation, space, force) + 0.01 * len(force.units) + 0.001 * evaluation.stakes.get(space, 0)
    return Plan(value, "muster", force=force, route=(space,))


def _garrison(evaluation: Evaluation, space: str, site: Site, pool: Force) -> Plan:
    """The pieces that would do more good here than with the army, valued by how much more."""
    state, found = evaluation.state, Plan(0, "muster", route=(space,))
    if not evaluation.threat(space):
        return found
    present, weakest = outside(state, evaluation.side, space), tally(pool.units).ranked[::-1]
    led = command(state, pool.leaders)
    junior = pool.leaders[-1:] if site.leader and pool.leaders and command(state, pool.leaders[:-1]) == led else ()
    field = evaluation.field_worth(tally(pool.units).strength)
    surplus = max(len(weakest) - led, 0) if pool.leaders else 0
    for count in range(1, min(len(weakest), site.units + command(state, junior), LARGEST_GARRISON) + 1):
        force = Force(junior, together(weakest[:count]))
        saved = evaluation.guard(space, present.plus(force, state.content.rank)) - evaluation.guard(space, present)
        missed = field * tally(together(weakest[surplus:count])).strength + 0.02 * count
        if saved - missed > found.value:
            found = Plan(saved - missed, "muster", force=force, route=(space,))
    return found


def _likely(evaluation: Evaluation, sites: Mapping[str, Site]) -> list[str]:
    """Cities, places where friends stand or danger threatens, and the few other castles nearest to a prize."""
    state, delay = evaluation.state, evaluation.estimates.delay[4]
    own, prizes = state.forces[evaluation.side], [each for each in evaluation.prizes.items() if each[1] >= 1]
    found = [
        each for each in sites if each not in state.content.castles or each in own or evaluation.threat(each) > 0.3
    ]

    def nearness(space: str) -> float:
        return max([worth * delay[evaluation.distance[space][prize]] for prize, worth in prizes], default=0)

    return found + sorted((each for each in sites if each not in found), key=nearness)[-3:]


def _next_muster(evaluation: Evaluation, sites: Mapping[str, Site], pool: Force) -> Plan:
    """The army's place is chosen first, but it musters last, with what the garrisons have left it."""
    army = max(
        (_army(evaluation, space, sites[space], pool) for space in _likely(evaluation, sites)),
        key=lambda plan: plan.value,
    )
    return _garrison_first(evaluation, sites, pool, army) or army


def _garrison_first(evaluation: Evaluation, sites: Mapping[str, Site], pool: Force, army: Plan) -> Plan | None:
    garrisons = [_garrison(evaluation, space, site, pool) for space, site in sites.items() if (space,) != army.route]
    garrison = max(garrisons, key=lambda plan: plan.value, default=None)
    return garrison if garrison and garrison.force else None


def armies(state: KingdomState, step: Muster) -> list[tuple[str, Plan]]:
    """The best few places for the army, once the garrisons have been seen to."""
    evaluation, sites, pool = Evaluation(state, step.seat), step.sites(state), step.pool(state)
    if len(sites) < 2 or not pool.leaders:
        return []
    found = [_army(evaluation, space, sites[space], pool) for space in _likely(evaluation, sites)]
    found.sort(key=lambda plan: -plan.value)
    if _garrison_first(evaluation, sites, pool, found[0]):
        return []
    return [("muster:" + plan.route[0], plan) for plan in found[:MOST_SITES]]


def muster(state: KingdomState, step: Muster, options: Sequence[str]) -> Answer:
    evaluation, sites = Evaluation(state, step.seat), step.sites(state)
    if sites:
        plan = _next_muster(evaluation, sites, step.pool(state))
        return "muster:" + plan.route[0], plan
    if "shift" in options:
        low = ShiftGarrison(step.seat, step).options(state)
        full = ShiftGarrison(step.seat, step, argument(low[0])).options(state)
        most, least = (
            pick(_need(evaluation, argument(each)) for each in ends) for pick, ends in ((max, low), (min, full))
        )
        if most > least + WORTH_SHIFTING:
            return "shift", None
    return "done", None


def muster_at(state: KingdomState, step: MusterAt, options: Sequence[str], plan: Plan | None) -> Answer:
    if plan is None or plan.use != "muster" or plan.route != (step.space,):
        plan = _army(Evaluation(state, step.seat), step.space, step.site, step.muster.pool(state))
    leaders = plan.force.leaders
    return next_change(step, options, Force(leaders, best(plan.force.units, step.capacity(state, leaders)))), plan


def _need(evaluation: Evaluation, castle: str) -> float:
    """How much a castle needs its full garrison: by its stake, and by how near it is to the enemy's cities."""
    state, distance = evaluation.state, evaluation.distance[castle]
    cities = [distance[city] for city in state.content.cities if state.holder[city] == evaluation.enemy]
    return evaluation.stakes[castle] * (0.5 + 1 / (1 + min(cities, default=FAR) / 3))


def shift_garrison(state: KingdomState, step: ShiftGarrison, options: Sequence[str]) -> str:
    evaluation = Evaluation(state, step.seat)
    return (min if step.to else max)(options, key=lambda option: _need(evaluation, argument(option)))


def strip_castle(state: KingdomState, step: StripCastle, options: Sequence[str]) -> str:
    evaluation = Evaluation(state, step.seat)
    needs = sorted((_need(evaluation, argument(option)), option) for option in options if option != "done")
    if step.power is not None:
        return needs[0][1]
    spare = [option for need, option in needs if need < WORTH_STRIPPING]
    owners = [state.owner[argument(option)] for option in spare]
    return next((option for option, owner in zip(spare, owners, strict=True) if owners.count(owner) > 1), "done")


def deploy(state: KingdomState, step: Deployment, options: Sequence[str]) -> str:
    """With an army or in a stronghold that is threatened, wherever the piece adds most."""
    evaluation, own = Evaluation(state, step.seat), state.forces[step.seat]
    places = [
        space
        for space in map(argument, options)
        if own.get(space, NOBODY).leaders or (space in state.holder and evaluation.threat(space))
    ]
    if not places:
        return step.suggest(state, options)
    return "place:" + max(places, key=lambda space: _joining(evaluation, space, step.piece))
