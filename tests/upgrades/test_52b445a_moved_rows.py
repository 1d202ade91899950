"""Rows of the first release whose tables or columns have since been renamed, or moved to another app."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import pytest

from tests.support.server import Site

MADE = Path(__file__).parent / "52b445a"
THEN = "2026-11-03 15:00:00"
VISIT = uuid4()
LOOK = """
import json
from auditlog.models import LogEntry
from clinic.models import Clinic, RateLimitCounter
from compliance.models import Bookmark, Incident, Review
from evals.actions.reviews import outcome_of
from compliance.presenters.audit_log import Describer
from evals.models import AudioReview, Run, StoredCall, SystemVersion
from staffdesk.models import Contact, DeskSettings, PagerMessage
clinic, entry = Clinic.objects.get(), LogEntry.objects.get(object_repr="Listening to recording 1")
fhir = DeskSettings.current().fhir_url
failed = Run.objects.filter(status="failed")
ahead = StoredCall.objects.get(external_id="ahead")
judged = StoredCall.objects.filter(run=None, result__isnull=False)
print(json.dumps({
    "settings": [clinic.logoff_minutes, clinic.mail_url, clinic.mail_saved_at, fhir],
    "versions": list(SystemVersion.objects.values_list("label", flat=True)),
    "visit": Incident.objects.get(key__startswith="visit:").visit_id,
    "triaged": list(failed.values_list("triaged", flat=True)),
    "bookmarks": Bookmark.objects.filter(name="guard").count(),
    "review": [AudioReview.objects.get().listener.username, Describer().cells(entry)[2]],
    "paging": [PagerMessage.objects.get().title, Contact.objects.get().receives_faults],
    "ahead": [ahead.occurred_at, ahead.unread, ahead.counted_since],
    "calls": [one.system_version for one in StoredCall.objects.filter(run=None)],
    "outcomes": [[one.outcome == outcome_of(one, one.judgement), "judged" in one.outcome] for one in judged],
    "fingerprint": SystemVersion.objects.first().fingerprint == Run.objects.get(trigger="guided").fingerprint,
    "answers": Review.objects.exclude(done_on=None).get().answers,
    "limit": RateLimitCounter.objects.get(limit="old").count,
}, default=str))
"""


def insert(database, table, **values):
    """Any other required column gets an empty value of its type."""
    empty = {"datetime": THEN, "bool": 0, "integer": 0, "smallint": 0, "real": 0, "text": "{}"}
    for _, name, kind, required, _, is_key in database.execute(f"PRAGMA table_info({table})").fetchall():
        if required and not is_key:
            values.setdefault(name, empty.get(kind.lower().split()[0], ""))
    names = ", ".join(f'"{name}"' for name in values)
    database.execute(
        f"INSERT INTO {table} ({names}) VALUES ({', '.join('?' * len(values))})", [*values.values()]
    )


def add_rows(database, triaged):
    def one(statement):
        return database.execute(statement).fetchone()[0]

    acme = one("SELECT id FROM evals_system WHERE slug = 'acme-phone'")
    mail = {"mail_url": "sealed mail", "mail_saved_at": THEN, "fhir_url": "sealed FHIR"}
    insert(database, "staffdesk_desksettings", id=1, logoff_minutes=7, **mail)
    database.execute("UPDATE evals_system SET version = '4' WHERE id = ?", [acme])
    insert(database, "intake_visit", id=VISIT.hex, location_id=1, source="tablet")
    insert(database, "compliance_incident", system_id=acme, key=f"visit:{VISIT}")
    failed = one("SELECT id FROM evals_run WHERE status = 'failed'")
    ended = one(f"SELECT sequence FROM clinic_ledgerentry WHERE kind = 'run' AND subject = '{failed}'")
    insert(database, "compliance_bookmark", name="guard", position=ended if triaged else ended - 1)
    insert(database, "evals_recording", id=1, system_id=acme, status="removed")
    insert(database, "evals_listening", id=1, recording_id=1, listener_id=1)
    kind = one("SELECT id FROM django_content_type WHERE model = 'listening'")
    insert(
        database,
        "auditlog_logentry",
        content_type_id=kind,
        object_pk="1",
        object_repr="Listening to recording 1",
    )
    ahead = {
        "external_id": "ahead",
        "occurred_at": "2062-06-15 00:00:00",
        "judged_at": THEN,
        "error": "Tripped",
    }
    insert(database, "evals_storedcall", system_id=acme, silent_failure=1, **ahead)
    insert(database, "staffdesk_contact", name="On call", hears_faults=0)
    insert(database, "staffdesk_page", key="trial", title="A test", status="sent")
    done = {"done_on": THEN[:10], "due_on": THEN[:10], "completed_by_id": 1, "completed_at": THEN}
    insert(database, "compliance_review", cadence_id=1, checked='["Read"]', **done)
    insert(database, "clinic_tally", limit="old", count=3)


@pytest.mark.parametrize(("route", "triaged"), [("in place", False), ("backup to PostgreSQL", True)])
def test_they_open_whole(tmp_path, request, route, triaged):
    site = Site(tmp_path / "old")
    shutil.unpack_archive(MADE / "folder.tar.xz", site.folder, filter="data")
    with closing(sqlite3.connect(site.folder / "waitroom.sqlite3")) as database, database:
        add_rows(database, triaged)
    if route == "in place":
        done = site.command("manage", "migrate")
    else:
        backup, secret = str(tmp_path / "old.backup"), {"WAITROOM_BACKUP_PASSPHRASE": "a long passphrase"}
        done = site.command("backup", "--out", backup, **secret)
        assert done.returncode == 0, done.stderr
        site = Site(tmp_path / "new", DATABASE_URL=request.getfixturevalue("postgresql").new_database())
        done = site.command("restore", backup, **secret)
    assert done.returncode == 0, done.stderr
    looked = site.command("manage", "shell", "-v0", "-c", LOOK)
    assert looked.returncode == 0, looked.stderr
    assert json.loads(looked.stdout.splitlines()[-1]) == {
        "settings": [7, "sealed mail", f"{THEN}+00:00", "sealed FHIR"],
        "versions": ["3", "4"],
        "visit": str(VISIT),
        "triaged": [triaged],
        "bookmarks": 0,
        "review": ["admin", "Audio review"],
        "paging": ["A test", False],
        "ahead": [f"{THEN}+00:00", True, {"silent_failure": 1793718000.0}],
        "calls": ["3", "3"],
        "outcomes": [[True, True]],
        "fingerprint": True,
        "answers": [{"item": "Read", "answer": "yes", "note": ""}],
        "limit": 3,
    }
