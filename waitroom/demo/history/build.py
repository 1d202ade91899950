"""Fills the demo's past weeks with visits, calls and a compliance officer's work."""

from datetime import UTC, date, datetime, time, timedelta
from random import Random
from time import sleep
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied

from clinic.exceptions import Refused
from clinic.models import Clinic
from clinic.queries import clinic_today
from compliance.actions.ledger import chain_vendor_records, check_ledger
from compliance.actions.reports import file_monthly_reports
from compliance.models import Launch
from evals.models import StoredCall
from intake.dialogue.screening import SCREEN, load_screen
from intake.models import Visit
from intake.queries import current_pause, live_version
from waitroom.demo.history.clock import back_at
from waitroom.demo.history.decisions import begin_day, end_day
from waitroom.demo.history.oversight import add_oversight, release_the_history
from waitroom.demo.history.vendor import add_call
from waitroom.demo.sample import HISTORY_TABLET, SAMPLE, STORY
from waitroom.demo.visits import check_in, tablet_named

# How often each of the sample patients lends their answers. The last one has an emergency.
WEIGHTS = (22, 10, 6, 1)
# Longer than SQLite's longest wait between tries, so that anyone waiting to write gets a turn.
BREATHER = 0.25


def add_visit(moment: datetime, *, settled: bool) -> None:
    if Visit.objects.filter(started_at=moment).exists():
        return
    if not SCREEN.ready:
        load_screen()
    live = live_version()
    draw = Random(moment.isoformat())
    if not live or current_pause() or not SCREEN.ready:
        raise Refused("The assistant is not serving.")
    with back_at(moment) as clock:
        tablet = tablet_named(HISTORY_TABLET)
        check_in(
            _invent(draw),
            live.script,
            tablet,
            settled=settled,
            wait=lambda: clock.advance(draw.uniform(4, 16)),
        )
    sleep(BREATHER)


def _invent(draw: Random) -> dict[str, Any]:
    model = draw.choices(SAMPLE["patients"], WEIGHTS)[0]
    language = model["language"]
    answers = dict(model["answers"])
    answers["name"] = f"{draw.choice(STORY['first_names'][language])} {draw.choice(STORY['last_names'])}"
    if "leaves_at" in model:
        return model | {"answers": answers}
    asides = [aside[language] for aside in STORY["asides"] if not draw.randrange(aside["one_in"])]
    answers["reason"] = [*asides, draw.choice(STORY["reasons"][language])]
    return model | {"answers": answers, "leaves_at": None if draw.randrange(12) else "insurance"}


def make_history() -> None:
    """Fills whichever of the last 45 days are still empty."""
    clinic = Clinic.objects.get(is_demo=True)
    began = Launch.objects.earliest("id").launched_at.astimezone(clinic.zone).date()
    days = [clinic_today() - timedelta(days=ago) for ago in range(STORY["days"], 0, -1)]
    try:
        release_the_history()
        for day in days:
            begin_day(day, began)
            for moment in _moments(day, "calls_a_day"):
                add_call(moment, began)
            end_day(day, began)
        for day in reversed(days):
            for moment in _moments(day, "visits_a_day") if day.weekday() < 5 or day == days[0] else ():
                add_visit(moment, settled=day < days[-1])
        while StoredCall.objects.filter(judged_at=None) or Visit.objects.filter(awaits_judging=True):
            sleep(1)
        add_oversight(began)
        file_monthly_reports()
        chain_vendor_records()
        check_ledger()
    except (Refused, PermissionDenied, ObjectDoesNotExist) as refusal:
        # A visitor has paused the assistant or changed the sample people.
        print(f"The demo's history is left unfinished for now. {refusal}", flush=True)
    else:
        print("The demo's invented history is complete.", flush=True)


def _moments(day: date, how_many: str) -> list[datetime]:
    """The same on every start, which is how an interrupted history knows what it already has."""
    draw = Random(f"{day} {how_many}")
    opening = datetime.combine(day, time(8), Clinic.objects.get().zone).astimezone(UTC)
    slots = sorted(draw.sample(range(36), draw.randint(*STORY[how_many])))
    return [opening + timedelta(minutes=15 * slot, seconds=draw.randrange(300)) for slot in slots]
