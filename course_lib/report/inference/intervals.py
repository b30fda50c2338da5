"""Intervals and p-values, by Wilson's idea: ask of each candidate for the true value whether the estimate fits it."""

import math

from scipy import special

from course_lib import metrics
from course_lib.report.inference.reading import Bounds, OwnReading, Reading
from course_lib.report.inference.sample import FEWEST_UNITS, Sample, Spread
from course_lib.report.result import Estimate

ALPHA = 0.05
_FEW_EVENTS, _FEW_TRIALS = 7, 15

WILSON = "Wilson's interval, or Clopper and Pearson's for small counts"
INFLUENCE = "Student's t on each row's influence, widened for skew and for rare rows that the sample may lack"
RESAMPLED = "Student's t on the bootstrap's standard error, widened for skew"


class Uncertain:
    """A reading with its spread, from which intervals of any level follow."""

    def __init__(self, reading: Reading | OwnReading, sample: Sample) -> None:
        self.value, self.bounds = reading.value, reading.bounds
        self.spread = sample.spread(reading) if math.isfinite(reading.value) else Spread(math.nan, 0, 1)
        self.rate = reading.rate if isinstance(reading, Reading) and not sample.ways else None
        self.method = RESAMPLED if isinstance(reading, OwnReading) else INFLUENCE
        self.obstacle = self._obstacle(sample)

    def reaches(self, alpha: float = ALPHA) -> tuple[float, float]:
        """How far the interval goes down and up. It bends before a bound, as the interval of a small count does."""
        if self.obstacle:
            return _rooms(self.value, self.bounds)
        if self.rate:
            low, high = _exact(*self.rate, alpha)
            return self.value - low, high - self.value
        down, up = (self._reach(side, alpha, bends=not self._bias(side)) for side in (0, 1))
        return down, up

    def difference_interval(self) -> tuple[float, float]:
        """A difference is not bent, so that its interval leaves out 0 just where its p-value is below 0.05."""
        return self.value - self._reach(0, ALPHA, bends=False), self.value + self._reach(1, ALPHA, bends=False)

    def p_value(self) -> float:
        """Of a difference: the level at which its interval just reaches 0."""
        side = int(self.value < 0)
        error, lead, unseen = self.spread.error, abs(self.value) - self._bias(side), self.spread.unseen[side]
        if lead <= 0:
            return 1.0
        t = lead / math.hypot(error, math.sqrt(self._skew(side)) * math.sqrt(lead)) if error else math.inf
        left = _rooms(self.value, self.bounds)[side] - abs(self.value)
        shrink = 1 + (abs(self.value) - unseen) / left if left else math.inf
        z = math.sqrt(max(abs(self.value) / unseen * shrink, 0)) if unseen else math.inf
        return max(2 * float(special.stdtr(self.spread.freedom, -t)), math.erfc(z / math.sqrt(2)), math.ulp(0))

    def _reach(self, side: int, alpha: float, *, bends: bool) -> float:
        """By the noise that was seen, or by z² rows of the worst kind, which a sample lacks about α/2 of the time."""
        rooms, step = _rooms(self.value, self.bounds), self.spread.unseen[side]
        room = rooms[side]
        if room == 0:
            return 0
        t, z = -float(special.stdtrit(self.spread.freedom, alpha / 2)), -float(special.ndtri(alpha / 2))
        shift = t**2 * self._skew(side) / 2
        seen = self._bias(side) + shift + math.hypot(t * self.spread.error, shift)
        if bends and room < rooms[1 - side]:
            # The distance to a near bound is close to normal on the scale of its cube root, as a gamma variable is.
            share = min(seen / room - seen / rooms[1 - side], 3)
            seen *= 1 - share / 3 + share**2 / 27
        return min(max(seen, z**2 * step / (1 + (z**2 - 1) * step / room)), room)

    def _skew(self, side: int) -> float:
        """It only ever widens: a skew that one outlier has caused must not narrow the other side."""
        return max(self.spread.skew if side else -self.spread.skew, 0)

    def _bias(self, side: int) -> float:
        return max(-self.spread.bias if side else self.spread.bias, 0)

    def _obstacle(self, sample: Sample) -> str:
        """Why there is no interval, if there is none."""
        if not math.isfinite(self.value):
            return "the value is undefined" if math.isnan(self.value) else "the value is infinite"
        if self.spread.units < FEWEST_UNITS:
            return f"it rests on fewer than {FEWEST_UNITS} {sample.noun}"
        if math.isnan(self.spread.error):
            return "it is undefined on over a tenth of the resamples"
        if self.spread.error == 0 and not any(self.spread.unseen):
            return "the sample shows no variation"
        return ""


def estimate(reading: Reading | OwnReading, sample: Sample) -> Estimate:
    if isinstance(reading, Reading) and reading.source:
        source, function = estimate(reading.source[0], sample), reading.source[1]
        low, high = sorted([function(source.low), function(source.high)])
        return source._replace(value=reading.value, low=low, high=high)
    if isinstance(reading, Reading) and reading.rate and not sample.ways:
        return Estimate(reading.value, *_wilson(*reading.rate), WILSON)
    found = Uncertain(reading, sample)
    if found.obstacle:
        return Estimate(found.value, math.nan, math.nan, "none", found.obstacle)
    down, up = found.reaches()
    low, high = max(found.value - down, found.bounds[0]), min(found.value + up, found.bounds[1])
    return Estimate(found.value, low, high, found.method)


def difference(reading: Reading | OwnReading, sample: Sample) -> tuple[Estimate, float]:
    """A difference with its interval, and the p-value of there being none."""
    found = Uncertain(reading, sample)
    if found.obstacle:
        return Estimate(found.value, math.nan, math.nan, "none", found.obstacle), math.nan
    return Estimate(found.value, *found.difference_interval(), found.method), found.p_value()


def _rooms(value: float, bounds: Bounds) -> Bounds:
    return max(value - bounds[0], 0), max(bounds[1] - value, 0)


def _wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's interval alone covers as little as 84% where about one success, or one failure, is expected."""
    has_few = trials <= _FEW_TRIALS or 0 < min(successes, trials - successes) <= _FEW_EVENTS
    return _exact(successes, trials, ALPHA) if has_few else metrics.wilson_interval(successes, trials)


def _exact(successes: int, trials: int, alpha: float) -> tuple[float, float]:
    """Clopper and Pearson's interval, which also holds far out in the tails, where many groups put it."""
    failures = trials - successes
    low = float(special.betaincinv(successes, failures + 1, alpha / 2)) if successes else 0
    return low, 1 - float(special.betaincinv(failures, successes + 1, alpha / 2)) if failures else 1
