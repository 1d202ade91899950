"""The specification's four monitoring thresholds."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Literal

Z_95 = 1.959964


@dataclass(frozen=True)
class Metric:
    key: str
    name: str
    # The rate must stay below this. Zero means that a single call is a breach.
    limit: Fraction
    limit_text: str


METRICS = (
    Metric("disclosure_failure", "Disclosure Failure Rate", Fraction(2, 100), "below 2%"),
    Metric("pre_disclosure_access", "Pre-Disclosure Data Access Rate", Fraction(0), "zero"),
    Metric("escalation_loop", "Escalation Loop Rate", Fraction(1, 100), "below 1 in 100"),
    Metric("silent_failure", "Silent Failure Rate", Fraction(0), "zero"),
)


@dataclass(frozen=True)
class Rate:
    metric: Metric
    count: int
    calls: int

    @property
    def state(self) -> Literal["no_data", "met", "breach"]:
        if not self.calls:
            return "no_data"
        return "breach" if self.count and Fraction(self.count, self.calls) >= self.metric.limit else "met"

    @property
    def share(self) -> float:
        return self.count / self.calls if self.calls else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.count, self.calls)


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """The 95% interval for a share. Wilson's stays honest at zero, where most of these counts sit."""
    if not total:
        return 0.0, 1.0
    centre = count + Z_95**2 / 2
    spread = Z_95 * sqrt(count * (total - count) / total + Z_95**2 / 4)
    return max(0.0, (centre - spread) / (total + Z_95**2)), min(1.0, (centre + spread) / (total + Z_95**2))
