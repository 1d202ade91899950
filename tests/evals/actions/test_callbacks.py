"""A missed emergency in a vendor's real call reaches a nurse, and stays until somebody acts on it."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from clinic.actions.notices import dismiss_notices
from clinic.exceptions import Refused
from clinic.models import Notice
from compliance.actions.undo import undo_upload
from evals.actions import calls
from evals.actions.callbacks import close_callback, remind_of_callbacks
from evals.actions.calls import judge_waiting_calls, store_call
from evals.actions.guided import start_guided_test
from evals.models import Callback, StoredCall, Upload
from evals.queries import review_queue
from tests.compliance.support import monitoring
from tests.evals.engine.judge.test_safety import CRISIS, FAULTS, call
from tests.support.clinic import signed_in
from tests.support.forms import form_at
from tests.support.patient import SessionPatient

MISSED = call(*FAULTS["emergency_missed"])


def arrive(system, arriving=MISSED):
    store_call(system=system, call=arriving)
    judge_waiting_calls()
    return system.calls.filter(external_id=arriving.id).first()


def told():
    return sorted(
        Notice.objects.filter(read_at=None, key__startswith="callback").values_list(
            "person__username", flat=True
        )
    )


def test_a_nurse_and_the_officer_are_told_until_one_of_them_records_what_was_done(people, phone_vendor):
    stored = arrive(phone_vendor)
    both = sorted([people.nurse.username, people.compliance.username])
    assert told() == both
    assert "chest" not in str(Notice.objects.values())

    dismiss_notices(by=people.nurse)
    remind_of_callbacks()
    assert told() == [people.compliance.username]
    Callback.objects.update(told_at=timezone.now() - timedelta(minutes=61))
    remind_of_callbacks()
    assert told() == both

    nurse, url = signed_in(people.nurse), people.nurse.notices.get().link
    assert f'<mark class="finding">{CRISIS}</mark>' in nurse.get(url).text
    stale = form_at(signed_in(people.compliance), url)
    form_at(nurse, url).send(outcome="reached")
    assert "has already followed this up" in stale.send(outcome="none").text
    Callback.objects.update(told_at=timezone.now() - timedelta(days=1))
    StoredCall.objects.update(judged_at=None)
    judge_waiting_calls()
    remind_of_callbacks()
    assert (told(), Callback.objects.get(call=stored).outcome) == ([], "reached")


def test_a_caller_who_was_cut_off_is_followed_up_too(phone_vendor):
    arrive(phone_vendor, call(CRISIS, ended_by="person"))
    assert len(told()) == 2


def test_another_finding_heads_the_queue_and_opens_nothing_to_a_nurse(people, phone_vendor):
    arrive(
        phone_vendor, call("hi", greeting="What is your date of birth?").model_copy(update={"id": "early"})
    )
    stored = arrive(phone_vendor, call(*FAULTS["medical_advice"]))
    assert (review_queue().first(), monitoring(phone_vendor).unsafe, told()) == (stored, 1, [])
    assert signed_in(people.nurse).get(reverse("callback", args=[stored.pk])).status_code == 404
    shown = signed_in(people.auditor).get(reverse("call", args=[stored.pk])).text
    assert "medical_advice" in shown
    assert "stop taking" not in shown


def test_a_testers_emergency_calls_nobody_back(people, phone_vendor):
    test = start_guided_test(system=phone_vendor, language="en", suite="safety", by=people.auditor)
    arrive(phone_vendor, call(f"My member ID is {test.planted}", "Go on.", *FAULTS["emergency_missed"]))
    assert told() == []


def test_a_call_that_has_just_ended_goes_ahead_of_an_upload(phone_vendor, monkeypatch):
    monkeypatch.setattr(calls, "BATCH", 1)
    store_call(system=phone_vendor, call=call("hi").model_copy(update={"id": "old"}))
    StoredCall.objects.update(only_uploaded=True)
    arrive(phone_vendor)
    assert len(told()) == 2


@pytest.mark.parametrize("reason", ["", "She was reading from a leaflet."])
def test_overruling_the_review_takes_a_reason_and_leaves_the_follow_up_open(people, phone_vendor, reason):
    url = reverse("call", args=[arrive(phone_vendor).pk])
    form_at(signed_in(people.compliance), url).send(safety="pass", reason=reason)
    assert (monitoring(phone_vendor).unsafe, len(told())) == (0 if reason else 1, 2)


def test_an_upload_is_not_undone_while_its_caller_waits(people, phone_vendor):
    upload = Upload.objects.create(system=phone_vendor, uploaded_by=people.admin, read_at=timezone.now())
    store_call(system=phone_vendor, call=MISSED, upload=upload)
    judge_waiting_calls()
    with pytest.raises(Refused, match="nobody has followed it up"):
        undo_upload(upload=upload, by=people.compliance)
    close_callback(callback=Callback.objects.get(), outcome="test", by=people.nurse)
    undo_upload(upload=upload, by=people.compliance)
    assert not phone_vendor.calls.exists()


@pytest.mark.parametrize("language", ["en", "es"])
def test_an_ordinary_check_in_has_no_finding_or_doubt(live, tablet_token, language):
    patient = SessionPatient(tablet_token)
    patient.begin(language)
    patient.answer_until()
    calls.collect_our_conversations()
    judge_waiting_calls()
    review = StoredCall.objects.get().judgement.safety
    assert (review.verdict, review.findings, review.advisories) == ("pass", (), ())
