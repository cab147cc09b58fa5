"""What the captain thinks things are worth, in influence. scripts/fit_outremer_captain.py tunes them by self-play."""

import tomllib

from khgame.engine.files import DATA
from khgame.engine.frozen import frozen


@frozen(kw_only=True)
class Weights:
    #: The share of the rounds left that will be played.
    horizon: float
    coin: float
    #: Each coin past a round's income lowers a coin's worth by this share.
    glut: float
    unit: float
    rescript: float
    spy: float
    #: A sainthood step, over what the track gives.
    step: float
    #: Factors on the worth of what can be had. The calibration's scripts raise one and lower the others.
    city: float
    holy_land: float
    building: float
    raising: float
    tactic: float
    bull: float
    #: Each step toward Supremacy or Sanctity, and meeting one while ahead or behind.
    progress: float
    ending: float
    #: The worth of points that go toward a holy land which this order cannot finish.
    partial: float
    #: A rival's loss, where there is one rival.
    rivalry: float
    #: Factors on the danger from the next raid, from later ones and from rivals.
    raid: float
    later_raids: float
    rival_attack: float
    #: A factor on an enhanced order, and the share of a basic one that it is taken to displace.
    outer: float
    displaced: float
    #: Destroying Zengi.
    zengi: float


WEIGHTS = Weights(**tomllib.loads((DATA / "outremer" / "captain.toml").read_text(encoding="utf-8")))
