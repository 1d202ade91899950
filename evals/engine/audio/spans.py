"""Stretches of consecutive blocks."""

import numpy as np

from evals.engine.audio.classifier import BLOCKS_PER_SECOND

Span = tuple[float, float]


def spans(mask: np.ndarray, *, bridge: float = 0, shortest: float = 0) -> list[Span]:
    """Where the mask holds, in seconds, across gaps of up to `bridge`."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)) / BLOCKS_PER_SECOND
    found = joined([(start, end) for start, end in edges.reshape(-1, 2).tolist()], bridge)
    return [(start, end) for start, end in found if end - start >= shortest - 1e-6]


def joined(found: list[Span], bridge: float) -> list[Span]:
    result: list[Span] = []
    for start, end in sorted(found):
        if result and start - result[-1][1] <= bridge + 1e-6:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        else:
            result.append((start, end))
    return result


def blocks(span: Span, margin: float = 0) -> slice:
    first, last = (round(time * BLOCKS_PER_SECOND) for time in (span[0] - margin, span[1] + margin))
    return slice(max(first, 0), last)


def covering(found: list[Span], count: int, margin: float = 0) -> np.ndarray:
    mask = np.zeros(count, bool)
    for span in found:
        mask[blocks(span, margin)] = True
    return mask


def smoothed(values: np.ndarray, count: int) -> np.ndarray:
    return np.convolve(values, np.full(count, 1 / count, np.float32), "same")
