"""The first minute of sampled calls, as far as it may leave the clinic."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import takewhile
from typing import Any

from compliance.subjects import Subject
from evals.engine.call import Call, Turn
from evals.models import StoredCall
from evals.presenters.withheld import shareable_turns

SAMPLE_SIZE = 50
SECONDS = 60
# Stands in for a minute where a transcript has no times.
UNTIMED_TURNS = 8


def sampled_calls(subject: Subject) -> list[StoredCall]:
    calls = subject.calls.filter(monitored=True, text_removed_at=None)
    # Ordered by a hash, so that making the package again cannot draw a kinder sample.
    drawn = sorted(calls.order_by().values_list("pk", flat=True), key=lambda pk: sha256(b"%d" % pk).digest())
    return list(StoredCall.objects.filter(pk__in=drawn[:SAMPLE_SIZE]).select_related("system"))


def first_minute(call: Call) -> list[Turn]:
    def is_early(numbered: tuple[int, Turn]) -> bool:
        index, turn = numbered
        return index < UNTIMED_TURNS if turn.start is None else turn.start < SECONDS

    return [turn for _, turn in takewhile(is_early, enumerate(call.turns))]


def sampled_transcripts(subject: Subject) -> Iterator[dict[str, Any]]:
    for stored in sampled_calls(subject):
        pairs = zip(first_minute(stored.call), shareable_turns(stored), strict=False)
        turns = [{"speaker": turn.speaker, "start": turn.start, **said} for turn, said in pairs]
        yield {"call": stored.pk, "channel": stored.call.channel, "verdicts": stored.verdicts, "turns": turns}
