"""Where each mark of a trend chart goes. One SVG template draws it for both the page and the PDF."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from evals.engine.thresholds import Rate

LEFT = 40
RIGHT = 292
TOP = 12
BOTTOM = 108
CEILINGS = (0.04, 0.1, 0.2, 0.4, 0.6, 1.0)


@dataclass(frozen=True)
class Point:
    start: datetime
    end: datetime
    rate: Rate


@dataclass(frozen=True)
class Dot:
    x: int
    y: int
    point: Point


@dataclass(frozen=True)
class Chart:
    rate: Rate
    # A step with no calls has no dot, and breaks the line: it is not a rate of zero.
    dots: list[Dot]
    path: str
    limit_y: int
    ticks: list[tuple[int, float]]
    start: datetime
    end: datetime

    @property
    def last_moment(self) -> datetime:
        """A month's window ends at the next month's first instant, which is not in it."""
        return self.end - timedelta(seconds=1)

    @property
    def date_format(self) -> str:
        return "M j" if self.end - self.start < timedelta(days=300) else "M Y"


def draw(rate: Rate, points: list[Point]) -> Chart:
    highest = max(point.rate.share for point in points)
    ceiling = next(ceiling for ceiling in CEILINGS if ceiling >= highest)

    def height(share: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * share / ceiling)

    dots = []
    path = []
    joined = False
    for index, point in enumerate(points):
        if point.rate.calls:
            x = round(LEFT + (RIGHT - LEFT) * (index + 0.5) / len(points))
            dots.append(Dot(x, height(point.rate.share), point))
            path.append(f"{'L' if joined else 'M'}{x} {dots[-1].y}")
        joined = bool(point.rate.calls)
    ticks = [(height(share), share) for share in (0, ceiling / 2, ceiling)]
    limit_y = height(float(rate.metric.limit))
    return Chart(rate, dots, " ".join(path), limit_y, ticks, points[0].start, points[-1].end)
