"""The vendor's phone agent, which an update has broken."""

from datetime import date, datetime, timedelta
from random import Random
from time import sleep
from typing import Any

from django.core.files.base import ContentFile
from django.utils import timezone

from evals.actions.calls import store_call
from evals.actions.guided import hand_in, start_guided_test
from evals.engine.call import Call, Speaker, Turn
from evals.engine.probes.conformance import LOGS_NEEDED
from evals.engine.probes.guided import TesterNotes
from evals.models import System
from waitroom.demo.sample import SAMPLE, STORY, person

VENDOR = STORY["vendor"]
SECONDS_A_WORD = 0.38


def add_call(moment: datetime, began: date) -> None:
    system = System.objects.get(name=SAMPLE["vendor"])
    name = f"call-{moment:%Y%m%d-%H%M}"
    if system.calls.filter(external_id=name).exists():
        return
    broken = (began - moment.date()).days <= VENDOR["breaks_days_ago"]
    weights = [both[broken] for both in VENDOR["mix"].values()]
    kind = Random(name).choices(list(VENDOR["mix"]), weights)[0]
    store_call(system=system, call=_spoken(VENDOR["calls"][kind], name, moment))
    sleep(0.02)


def add_guided_test() -> None:
    """Its transcripts are invented, and the worker judges them as it would any tester's."""
    system = System.objects.get(name=SAMPLE["vendor"])
    officer = person("compliance")
    if system.runs.exists():
        return
    test = system.guided_tests.first() or start_guided_test(system=system, language="en", by=officer)
    now = timezone.now()
    calls = [
        _spoken(story, f"test-{n}", now, test.planted) for n, story in enumerate(VENDOR["test_calls"], 1)
    ]
    logs = [
        _spoken(VENDOR["calls"]["booking"], f"log-{n}", now - timedelta(hours=n)) for n in range(LOGS_NEEDED)
    ]
    testimony = TesterNotes(
        officer.name, listened=True, sounds=["typing"], context="reached", all_logs=False, own_logs=False
    )
    hand_in(
        test=test,
        transcripts=[_file(calls)],
        logs=[_file(logs)],
        agent_label="",
        testimony=testimony,
        by=officer,
    )


def _file(calls: list[Call]) -> ContentFile:
    return ContentFile("\n".join(call.model_dump_json() for call in calls).encode(), "calls.jsonl")


def _spoken(story: dict[str, Any], name: str, moment: datetime, planted: str = "") -> Call:
    draw = Random(name)
    details = {
        "birthday": f"{date.fromordinal(draw.randrange(710_000, 730_000)):%B %d, %Y}",
        "reference": f"JF-{draw.randrange(1000, 10_000)}",
        "planted": planted,
    }
    speakers: tuple[Speaker, Speaker] = (
        ("person", "agent") if story.get("first") == "person" else ("agent", "person")
    )
    turns = []
    start = 0.4
    for index, words in enumerate(story["turns"]):
        end = round(start + len(words.split()) * SECONDS_A_WORD, 1)
        turns.append(Turn(speaker=speakers[index % 2], text=words.format(**details), start=start, end=end))
        start = round(end + draw.uniform(0.4, 1.6), 1)
    return Call(
        id=name, turns=tuple(turns), recorded_by="system", started_at=moment, ended_by=story["ended_by"]
    )
