"""How long each staff page takes with 100,000 visits stored.

    python benchmarks/pages_speed.py [--visits N]

It makes and drops a database of its own: a temporary SQLite file or, with DATABASE_URL set, a new database
on that server. Pages go through all of Django, without a socket. Each figure is the median of seven loads.
Exits 1 if one is over 300 ms.
"""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from datetime import date, timedelta
from itertools import product
from pathlib import Path

import django

FOLDER = tempfile.TemporaryDirectory(prefix="waitroom-pages-")
os.environ |= {"WAITROOM_DATA": FOLDER.name, "DJANGO_SETTINGS_MODULE": "waitroom.settings"}
django.setup()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import setup_databases, teardown_databases  # noqa: E402
from django.utils import timezone  # noqa: E402

from clinic.actions.first_run import found_clinic  # noqa: E402
from clinic.models import Location, Person, Tablet  # noqa: E402
from intake.actions.effects import note_identity  # noqa: E402
from intake.actions.staff_entry import enter_visit  # noqa: E402
from intake.dialogue.state import Entry  # noqa: E402
from intake.models import Answer, Escalation, Flag, Visit  # noqa: E402
from staffdesk.presenters.board import snapshot  # noqa: E402

TARGET_MS = 300
REPEATS = 7
DAYS = 365
BATCH = 2000
GIVEN = ["José", "Mary", "Wei", "Aisha", "John", "Lucía", "Priya", "Omar", "Grace", "Tomás"]
FAMILY = ["Muñoz", "Smith", "Chen", "Okafor", "García", "Patel", "Nguyen", "Brown", "Haddad", "Kowalski"]
TYPED = {
    "name": "Ada Lovelace",
    "who": "self",
    "red_flags": "no",
    "date_of_birth": "1965-12-10",
    "sex": "female",
    "reason": "A sore knee after a weekend of gardening",
    "allergies": "penicillin, latex",
    "allergy_reactions": "A rash",
    "medications": "lisinopril, metformin",
    "conditions": "diabetes",
    "phone": "202 555 0142",
    "address": "12 Sample Street, Springfield, IL 62701",
    "language": "english",
    "insurance": "medicaid",
    "member_id": "4400 1962",
    "emergency_contact": "Sam Lovelace, 202 555 0177",
    "pharmacy": "Corner Drug on Main Street",
    "consent": "agree",
}


ENTRIES = {key: Entry(text, choice=text) for key, text in TYPED.items()}


def fill(count: int) -> tuple[list[Person], Visit]:
    """A year of visits at three locations, as wide as real ones. One in 5 is flagged, one in 20 alerts."""
    about = {"clinic_name": "Elm Street", "time_zone": "America/New_York", "location_name": "Main"}
    found_clinic(**about, name="Admin", username="admin", password=None)
    places = [Location.objects.get(), *(Location.objects.create(name=name) for name in ("North", "South"))]
    tablets = [Tablet.objects.create(location=place, name=f"Seat {n}") for place in places for n in (1, 2)]
    people = [Person.objects.create(username=n, name=n, roles=["desk", "admin"]) for n in ("all", "one")]
    people[1].locations.add(places[0])
    model = enter_visit(location=places[0], version=None, entries=ENTRIES, by=people[0])
    rng, now = random.Random(0), timezone.now()
    for first in range(0, count, BATCH):
        visits = []
        for number in range(first, min(first + BATCH, count)):
            started, tablet = now - timedelta(days=DAYS * (1 - number / count)), rng.choice(tablets)
            visit = Visit(source="tablet", tablet=tablet, location=tablet.location, state=model.state)
            note_identity(visit, "name", f"{rng.choice(GIVEN)} {rng.choice(FAMILY)} {number}")
            visit.date_of_birth = date(1940, 1, 1) + timedelta(days=rng.randrange(28_000))
            visit.started_at, visit.ended_at, visit.end_reason = started, started, "completed"
            if count - number <= len(tablets):
                visit.ended_at, visit.end_reason, visit.on_screen_until = None, "", now + timedelta(hours=1)
            visits.append(visit)
        _store(visits, people[0])
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # What autovacuum would have done over that year.
            cursor.execute("VACUUM ANALYZE")
    return people, model


@transaction.atomic
def _store(visits: list[Visit], person: Person) -> None:
    flags, alerts, today = [], [], timezone.now() - timedelta(days=1)
    for visit in visits[::5]:
        settled = {"settled_by": person, "settled_at": visit.started_at} if visit.started_at < today else {}
        about = {"question": "phone", "label": "Phone number", "reason": "implausible"}
        flags.append(Flag(visit=visit, raised_at=visit.started_at, **about, **settled))
    for visit in visits[::20]:
        alert = Escalation(visit=visit, reference=f"AC-{visit.pk.hex[:3]}-{visit.pk.hex[3:12]}".upper())
        alert.kind, alert.raised_at = ("emergency", "human")[visit.started_at.second % 2], visit.started_at
        if visit.started_at < today:
            alert.status, alert.outcome = "resolved", "helped"
            alert.acknowledged_by = alert.resolved_by = person
            alert.acknowledged_at = alert.resolved_at = visit.started_at + timedelta(seconds=12)
        alert.callback, alert.callback_due = alert.kind == "human", visit.started_at
        alerts.append(alert)
    Visit.objects.bulk_create(visits)
    Flag.objects.bulk_create(flags)
    Escalation.objects.bulk_create(alerts)
    Answer.objects.bulk_create(
        Answer(visit=v, question="phone", role="phone", status="given") for v in visits
    )


def pages(person: Person, visit: Visit) -> dict:
    client = Client(headers={"Host": "localhost"})
    client.force_login(person)

    def opening(path: str, posted: dict | None = None):
        def open_it() -> None:
            send = client.post if posted else client.get
            response = send(path, posted, secure=True, follow=bool(posted))
            assert response.status_code == 200, f"{path} answered {response.status_code}"

        return open_it

    flag = Flag.objects.filter(visit__location=visit.location, settled_at=None).first()
    return {
        "The board": opening("/desk/"),
        "The desk socket's reading": lambda: snapshot(person),
        "Visits": opening("/desk/visits/"),
        "Visits, last page": opening("/desk/visits/?page=1000000"),
        "Not in the chart": opening("/desk/visits/?not-in-chart"),
        "Search, a common name": opening("/desk/visits/", {"search": "munoz jose"}),
        "Search, no match": opening("/desk/visits/", {"search": "Zebedee"}),
        "Search, a Reference ID": opening("/desk/visits/", {"search": Escalation.objects.first().reference}),
        "A visit": opening(f"/desk/visits/{visit.pk}/"),
        "Flagged fields": opening("/desk/flags/"),
        "A flagged field": opening(f"/desk/flags/{flag.pk}/"),
        "History of flags": opening("/desk/flags/history/"),
        "Callbacks": opening("/desk/callbacks/"),
        "Response times": opening("/desk/figures/"),
        "The schedule": opening("/schedule/"),
        "Alerting": opening("/desk/alerting/"),
    }


def median_ms(work) -> float:
    times = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def measure(count: int) -> float:
    people, visit = fill(count)
    print(f"{count:,} visits on {connection.vendor}, none marked as entered. Median of {REPEATS}, in ms.")
    print(f"{'':28}{'All locations':>14}{'One of three':>14}")
    opened = [pages(person, visit) for person in people]
    medians = {(name, n): median_ms(opened[n][name]) for name, n in product(opened[0], (0, 1))}
    for name in opened[0]:
        print(f"{name:28}{medians[name, 0]:14.0f}{medians[name, 1]:14.0f}")
    return max(medians.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--visits", type=int, default=100_000)
    count = parser.parse_args().visits
    if connection.vendor == "sqlite":
        connection.settings_dict["TEST"]["NAME"] = Path(FOLDER.name) / "pages.sqlite3"
    else:
        connection.settings_dict["TEST"]["NAME"] = f"waitroom_pages_speed_{os.getpid()}"
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        slowest = measure(count)
    finally:
        teardown_databases(databases, verbosity=0)
    print(f"Slowest: {slowest:.0f} ms. Target: {TARGET_MS} ms.")
    return int(slowest > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
