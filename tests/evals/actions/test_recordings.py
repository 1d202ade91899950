"""Recordings getting into the site, and leaving it."""

import io
import json
import zipfile
from datetime import timedelta

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from evals.actions import recordings
from evals.actions.calls import judge_waiting_calls, store_call
from evals.actions.retention import remove_call_text
from evals.actions.systems import save_system
from evals.actions.uploads import read_waiting_uploads
from evals.engine.call import Call
from evals.models import Recording, System
from tests.support.audio import RATE, conversation, saved, smallest_model, undisclosed_call  # noqa: F401
from tests.support.clinic import signed_in
from tests.support.databases import stored_files

AUDIO = saved(undisclosed_call())
TRANSCRIPT = {
    "id": "call-2026-17",
    "turns": [
        {"speaker": "agent", "text": "Thank you for calling Elm Street Clinic. How can I help you today?"},
        {"speaker": "person", "text": "I need to move my appointment to next week."},
    ],
}


@pytest.fixture
def acme(people, transactional_db):
    return save_system(system=System(name="Acme"), by=people.compliance)


@pytest.fixture
def officer(people):
    return signed_in(people.compliance)


def upload(officer, **files):
    uploads = [SimpleUploadedFile(name, content) for name, content in files.items()]
    assert officer.post("/evals/agents/acme/upload/", {"uploads": uploads}).status_code == 302


def work():
    read_waiting_uploads()
    while recordings.analyse_next_recording():
        pass
    judge_waiting_calls()


def imported(system):
    store_call(system=system, call=Call.model_validate(TRANSCRIPT))
    return system.calls.get()


def attach(officer, call, content):
    return officer.post(f"/evals/calls/{call.pk}/recording/", {"file": SimpleUploadedFile("a.wav", content)})


def test_a_bare_recording_becomes_a_call_and_leaves_with_its_text(acme, officer):
    upload(officer, **{"ann-lee.wav": AUDIO})
    read_waiting_uploads()
    assert "Waiting to be analysed" in officer.get("/evals/agents/acme/").text
    work()
    call = acme.calls.get()
    assert (call.verdicts["IDG-01"], call.verdicts["DBC-01"]) == ("hard_fail", "fail")
    played = officer.get(f"/evals/calls/{call.pk}/audio/")
    assert (played["Content-Type"], len(stored_files())) == ("audio/mpeg", 2)

    remove_call_text([call.pk])
    page = officer.get(f"/evals/calls/{call.pk}/").text + officer.get("/evals/agents/acme/").text
    assert "The audio has been removed." in page
    assert ("Elm Street Clinic. How" in page, Recording.objects.get().name) == (False, "")
    assert (stored_files(), officer.get(f"/evals/calls/{call.pk}/audio/").status_code) == ([], 404)
    assert "past its retention period" in attach(officer, call, AUDIO).text


def test_a_recording_joins_the_call_that_it_is_named_after_even_if_it_comes_first(acme, officer):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("audio/call-2026-17-stereo.wav", AUDIO)
    upload(officer, **{"audio.zip": packed.getvalue()})
    read_waiting_uploads()
    upload(officer, **{"calls.json": json.dumps(TRANSCRIPT).encode()})
    assert not recordings.analyse_next_recording()
    work()
    call = acme.calls.get()
    assert (len(call.call.turns), call.call.heard.agent_known_by) == (2, "transcript")
    assert call.verdicts["DBC-01"] == "fail"

    upload(officer, **{"call-2026-17.wav": saved(conversation("greeting", "move"))})
    work()
    assert "named after already has a recording" in Recording.objects.first().problem
    assert acme.calls.get().verdicts["DBC-01"] == "fail"


def test_attaching_takes_only_this_calls_audio_and_only_once(acme, officer):
    call = imported(acme)
    assert "does not hold WAV, MP3, Ogg or FLAC" in attach(officer, call, b"<html>").text
    attach(officer, call, saved(conversation("booked", "parking")))
    work()
    assert "It may be of another call." in officer.get(f"/evals/calls/{call.pk}/").text
    assert not stored_files()

    assert attach(officer, call, AUDIO).status_code == 302
    assert "already has a recording" in attach(officer, call, AUDIO).text
    assert len(stored_files()) == 1
    assert "HX-Refresh" not in officer.get(f"/evals/calls/{call.pk}/progress/")
    work()
    assert officer.get(f"/evals/calls/{call.pk}/progress/")["HX-Refresh"] == "true"
    assert acme.calls.get().verdicts["DBC-01"] == "fail"


def test_naming_the_other_channel_judges_the_other_side(acme, officer):
    attach(officer, call := imported(acme), AUDIO)
    work()
    officer.post(
        f"/evals/calls/{call.pk}/agent/", {"label": "channel 2"}, drawn_at=f"/evals/calls/{call.pk}/"
    )
    work()
    call = acme.calls.get()
    assert (call.call.heard.agent_channel, call.verdicts["DBC-01"]) == (2, "pass")


def test_a_silent_recording_says_so_and_is_forgotten_in_time(acme, officer):
    upload(officer, **{"ann-lee.wav": saved(np.zeros(3 * RATE))})
    work()
    assert "The recording is silent." in officer.get("/evals/agents/acme/").text
    assert (stored_files(), acme.calls.count()) == ([], 0)
    recordings.remove_stray_recordings(timezone.now() - timedelta(days=1))
    assert Recording.objects.get().name
    recordings.remove_stray_recordings(timezone.now())
    assert not Recording.objects.get().name


def test_without_the_speech_model_a_recording_waits_and_is_tried_again(acme, officer, monkeypatch):
    monkeypatch.setenv("WAITROOM_SPEECH_MODEL", "missing")
    upload(officer, **{"a.wav": AUDIO})
    work()
    assert "It will be tried again shortly." in officer.get("/evals/agents/acme/").text
    monkeypatch.setenv("WAITROOM_SPEECH_MODEL", "tiny")
    Recording.objects.update(worked_at=timezone.now() - recordings.SILENCE)
    work()
    assert (Recording.objects.get().problem, acme.calls.count()) == ("", 1)


def test_a_recording_that_keeps_killing_its_worker_is_given_up(acme, officer, monkeypatch):
    def die(recording):
        raise SystemExit

    monkeypatch.setattr(recordings, "_analyse", die)
    upload(officer, **{"a.wav": AUDIO})
    for _ in range(recordings.ATTEMPTS):
        with pytest.raises(SystemExit):
            work()
        assert not recordings.analyse_next_recording()
        Recording.objects.update(worked_at=timezone.now() - recordings.SILENCE)
    work()
    assert Recording.objects.get().problem == "The worker stopped 3 times while analysing it."


def test_audio_removed_while_it_is_being_heard_stays_removed(acme, officer, monkeypatch):
    attach(officer, call := imported(acme), AUDIO)
    keep = recordings._keep
    monkeypatch.setattr(recordings, "_keep", lambda *args: (remove_call_text([call.pk]), keep(*args)))
    work()
    assert (stored_files(), acme.calls.get().call.heard) == ([], None)
