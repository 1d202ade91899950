"""A voice agent passes DBC-01 only once a named person has listened."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clinic.exceptions import Refused
from compliance.actions.reports import gate_pdf
from compliance.gate.criteria import examine_gate
from compliance.gate.levels import examine_levels, highest
from evals.actions.audio_reviews import confirm_audio_review, note_playing, review_sound
from evals.actions.calls import judge_waiting_calls
from evals.actions.reviews import review_call
from evals.models import Recording, Run, StoredCall
from evals.presenters.audio_verdict import audio_confirmed_by
from tests.compliance.support import (
    GREETING,
    attest,
    blockers,
    judged_call,
    new_version,
    record_runs,
    sign_both,
    vendor,
)
from tests.support.recordings import ready_recording

LISTENED = "Its first 60 seconds pass a named listener (DBC-01)"
TYPING = {"kind": "typing", "start": 70, "end": 72, "confident": True}


def recorded(people, agent_version, id="heard", **sounds):
    recording = ready_recording(by=people.admin, system=agent_version.system, id=id, **sounds)
    ended = recording.call.content | {"ended_by": "person"}
    StoredCall.objects.filter(external_id=id).update(content=ended, judged_at=None)
    judge_waiting_calls()
    return Recording.objects.get(pk=recording.pk)


@pytest.fixture
def acme(people):
    agent_version = record_runs(vendor(people))
    return agent_version


@pytest.fixture
def listen(people, time_machine):
    def play_and_confirm(recording):
        note_playing(recording=recording, by=people.compliance)
        time_machine.move_to(timezone.now() + timedelta(seconds=61))
        confirm_audio_review(recording=recording, by=people.compliance)

    return play_and_confirm


def test_a_text_agent_needs_no_listener_until_one_of_its_calls_is_spoken(people, acme):
    judged_call(acme, GREETING, channel="text")
    attest(acme, people.compliance)
    assert (blockers(acme), highest(examine_levels(acme))) == ([], "L1")
    judged_call(acme, GREETING)
    assert (blockers(acme), highest(examine_levels(acme))) == ([LISTENED], "")


def test_it_is_approved_once_someone_has_listened_and_the_report_names_them(
    people, acme, listen, html_for_pdf
):
    recording = recorded(people, acme)
    note_playing(recording=recording, by=people.compliance)
    with pytest.raises(Refused, match="named listener"):
        attest(acme, people.compliance)
    assert gate_pdf(acme).count(b"Untested") == 3
    listen(recording)
    report = gate_pdf(sign_both(people, acme))
    assert f"Casey Compliance listened to call {recording.call_id}.".encode() in report
    assert b"Untested" not in report
    assert blockers(record_runs(new_version(acme, people, "1.1"))) == [LISTENED]


def test_neither_a_cleaner_call_nor_overruling_hides_a_recording_that_fails(people, acme, listen):
    noisy = recorded(people, acme, sounds=[TYPING], id="noisy")
    listen(recorded(people, acme))
    assert blockers(acme) == [LISTENED]
    assert not audio_confirmed_by(acme.system)
    call = noisy.call
    kinder = call.verdicts | {"DBC-01": "pass"}
    review_call(call=call, revision=call.revision, verdicts=kinder, reason="Fine.", by=people.compliance)
    assert blockers(acme) == [LISTENED]
    note_playing(recording=noisy, by=people.compliance)
    review_sound(call=call, revision=call.revision, index=0, review="dismissed", by=people.compliance)
    judge_waiting_calls()
    assert not blockers(acme)
    assert audio_confirmed_by(acme.system) == "Casey Compliance"


def test_a_tester_who_heard_the_calls_live_counts(people, acme):
    judged_call(acme, GREETING)
    record_runs(acme, by=people.auditor)
    assert blockers(acme) == [LISTENED]
    Run.objects.update(trigger="guided")
    assert not blockers(acme)
    record_runs(acme, "failed", by=people.auditor)
    Run.objects.update(trigger="guided")
    assert examine_gate(acme).audio.evidence.startswith("DBC-01 failed")


def test_nobody_signs_while_calls_that_could_count_against_it_are_unread(people, acme, listen):
    listen(recorded(people, acme))
    late = judged_call(acme, GREETING)
    StoredCall.objects.filter(pk=late.pk).update(judged_at=None)
    with pytest.raises(Refused, match="still being read"):
        attest(acme, people.compliance)
    judge_waiting_calls()
    waiting = Recording.objects.create(system=acme.system)
    with pytest.raises(Refused, match="still being read"):
        attest(acme, people.compliance)
    waiting.delete()
    attest(acme, people.compliance)
