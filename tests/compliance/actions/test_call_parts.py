"""One call is one call: its transcript, recording and log."""

import json

import pytest
from django.urls import reverse

from clinic.models import LedgerEntry
from compliance.actions.undo import undo_upload
from evals.actions.callbacks import remind_of_callbacks
from evals.engine.joining import parts_of
from evals.models import Callback, Upload
from tests.evals.actions.test_guided import records
from tests.evals.actions.test_recordings import AUDIO, TRANSCRIPT, acme, officer, upload, work  # noqa: F401
from tests.support.audio import smallest_model  # noqa: F401

WORDS = json.dumps(TRANSCRIPT).encode()
LOG = json.dumps(records(1)).encode()


def parts(system):
    return sorted(sorted(parts_of(stored.call)) for stored in system.calls.all())


def change(officer, system, **sent):  # noqa: F811
    stored = system.calls.get(external_id=TRANSCRIPT["id"])
    page = officer.post(reverse("call_parts", args=[stored.pk]), sent, follow=True)
    work()
    return page.text


def test_files_with_one_name_are_one_call_and_can_be_parted_and_joined_again(acme, officer):  # noqa: F811
    upload(officer, **{"Third try.wav": AUDIO, "third try.json": WORDS})
    work()
    assert parts(acme) == [["recording", "transcript"]]
    change(officer, acme, part="recording")
    assert parts(acme) == [["recording"], ["transcript"]]
    heard = acme.calls.get(external_id__startswith="audio-")
    assert TRANSCRIPT["id"] in officer.get(reverse("call_parts", args=[heard.pk])).text
    change(officer, acme, other=heard.external_id)
    assert parts(acme) == [["recording", "transcript"]]
    upload(officer, **{"again.wav": AUDIO})
    work()
    assert parts(acme) == [["recording", "transcript"]]
    assert LedgerEntry.objects.filter(kind__in=["recording_parted", "calls_joined"]).count() == 2


def test_another_calls_recording_cannot_be_joined(acme, officer):  # noqa: F811
    other = {
        "id": TRANSCRIPT["id"],
        "turns": [{"speaker": "agent", "text": "Your pills are ready at window two."}],
    }
    upload(officer, **{"a.wav": AUDIO, "b.json": json.dumps(other).encode()})
    work()
    heard = acme.calls.get(external_id__startswith="audio-")
    assert "It is of another call" in change(officer, acme, other=heard.external_id)
    assert parts(acme) == [["recording"], ["transcript"]]


@pytest.mark.parametrize("then", ["sent again", "parted", "undone"])
def test_a_log_that_was_joined_by_hand(people, acme, officer, then):  # noqa: F811
    upload(officer, **{"a.json": WORDS})
    upload(officer, **{"b.json": LOG})
    work()
    change(officer, acme, other="log-0")
    assert acme.calls.get().verdicts["ATR-01"] != "untested"
    if then == "undone":
        undo_upload(upload=Upload.objects.first(), by=people.compliance)
    else:
        change(officer, acme, part="log" if then == "parted" else "recording")
        upload(officer, **{"b.json": LOG})
        work()
    after = {
        "sent again": [["log", "transcript"]],
        "parted": [["log"], ["transcript"]],
        "undone": [["transcript"]],
    }
    assert parts(acme) == after[then]


def test_a_follow_up_moves_with_its_call_and_its_notice_leads_there(people, acme, officer):  # noqa: F811
    upload(officer, **{"a.json": WORDS, "b.json": LOG})
    work()
    Callback.objects.create(call=acme.calls.get(external_id="log-0"))
    change(officer, acme, other="log-0")
    remind_of_callbacks()
    assert people.nurse.notices.get().link == reverse("callback", args=[acme.calls.get().pk])
