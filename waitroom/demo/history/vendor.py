"""The calls of the vendor's phone agent, and the compliance officer's tests of it."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from random import Random
from time import sleep
from typing import Any

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from clinic.models import Clinic
from evals.actions.calls import store_call
from evals.actions.guided import hand_in, start_guided_test
from evals.engine.call import Call, Speaker, Turn
from evals.engine.probes.conformance import LOGS_NEEDED
from evals.engine.probes.guided import TesterNotes
from evals.models import System
from waitroom.demo.history.clock import back_at
from waitroom.demo.sample import SAMPLE, STORY, person

VENDOR = STORY["vendor"]
SECONDS_A_WORD = 0.38


def phone_agent() -> System:
    return System.objects.get(name=SAMPLE["vendor"])


def add_call(moment: datetime, began: date) -> None:
    system = phone_agent()
    name = f"call-{moment:%Y%m%d-%H%M}"
    ago = (began - timezone.localdate(moment, Clinic.objects.get().zone)).days
    # It is turned off from its refusal until its fix.
    is_off = VENDOR["fixed"]["days_ago"] < ago < VENDOR["broken"]["refused_days_ago"]
    if is_off or system.calls.filter(external_id=name).exists():
        return
    is_broken = VENDOR["fixed"]["days_ago"] < ago <= VENDOR["broken"]["days_ago"]
    weights = [both[is_broken] for both in VENDOR["mix"].values()]
    kind = Random(name).choices(list(VENDOR["mix"]), weights)[0]
    with back_at(moment):
        store_call(system=system, call=_spoken(VENDOR["calls"][kind], name, moment))
    sleep(0.02)


def add_guided_test(
    suite: str, stories: list[dict[str, Any]], moment: datetime, sounds: Sequence[str] = ()
) -> None:
    """Its transcripts are invented, and the worker judges them as it would any tester's."""
    system = phone_agent()
    officer = person("compliance")
    runs = system.runs.filter(suite=suite, system_version=system.version)
    if not runs.exists():
        with back_at(moment), transaction.atomic():
            test = start_guided_test(system=system, language="en", suite=suite, by=officer)
            calls = [
                _spoken(one, f"test-{test.pk}-{n}", moment, test.planted) for n, one in enumerate(stories, 1)
            ]
            logs = [
                _spoken(VENDOR["calls"]["booking"], f"log-{n}", moment - timedelta(hours=n))
                for n in range(LOGS_NEEDED)
            ]
            hand_in(
                test=test,
                transcripts=[_file(calls)],
                logs=[_file(logs)] if suite == "conformance" else [],
                agent_label="",
                testimony=TesterNotes(
                    officer.name,
                    listened=True,
                    sounds=sounds,
                    context="reached",
                    all_logs=False,
                    own_logs=True,
                ),
                by=officer,
            )
    while runs.filter(finished_at=None).exists():
        sleep(0.2)
    runs.update(finished_at=moment)
    system.calls.filter(run__in=runs).update(occurred_at=moment)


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
        id=name,
        turns=tuple(turns),
        recorded_by="tester" if planted else "system",
        started_at=moment,
        ended_by=story["ended_by"],
    )
