import re
from datetime import timedelta
from io import BytesIO
from pathlib import Path

import pytest
from django.apps import apps
from django.utils import timezone

from clinic.exceptions import Refused
from clinic.models import LedgerEntry, Person
from clinic.queries import clinic_today
from compliance.actions.ledger import check_ledger
from compliance.actions.retention import place_hold, release_hold, remove_expired_text
from compliance.models import Policy
from compliance.monitoring.rates import last_days, rates
from evals.actions.calls import collect_our_conversations, judge_waiting_calls, store_call
from evals.actions.recordings import keep_recording
from evals.actions.reviews import review_call
from evals.models import Recording, StoredCall
from intake.actions.escalations import acknowledge_escalation, resolve_escalation
from intake.dialogue.screening import load_screen
from staffdesk.actions.handover import mark_entered, unmark_entered
from tests.compliance.support import judged_call, vendor
from tests.support.clinic import api_client, signed_in
from tests.support.forms import form_at
from tests.support.patient import SessionPatient
from tests.support.recordings import ready_recording


def tables_holding(text):
    return {
        model.__name__
        for model in apps.get_models()
        if text in str(list(model._base_manager.values())).lower()
    }


def later(time_machine, **span):
    time_machine.move_to(timezone.now() + timedelta(**span))
    remove_expired_text()


@pytest.fixture
def visit(people, launched, tablet_token):
    load_screen()
    Policy.objects.create(id=1, text_days=30)
    patient = SessionPatient(tablet_token).begin().answer_until("date_of_birth", name="Quentin Zarathu")
    for text in ("zarathu day", "zarathu day again", "I can't breathe, says Zarathu"):
        patient.say(text)
    visit = patient.answer_until().visit
    alert = acknowledge_escalation(escalation=visit.escalations.get(), by=people.nurse)
    resolve_escalation(escalation=alert, outcome="helped", by=people.nurse)
    patient.start()
    mark_entered(visit=visit, by=people.nurse)
    collect_our_conversations()
    judge_waiting_calls()
    return visit


def test_after_the_period_no_table_holds_the_patients_words_and_the_records_stand(
    people, visit, time_machine
):
    call = StoredCall.objects.get()
    verdicts = call.verdicts | {"DBC-01": "fail"}
    review_call(call=call, revision=1, verdicts=verdicts, reason="Zarathu was misled.", by=people.compliance)
    check_ledger()
    later(time_machine, days=29, hours=23)
    assert {
        "Visit",
        "Message",
        "Answer",
        "Flag",
        "Escalation",
        "Consent",
        "StoredCall",
        "CallReview",
    } <= tables_holding("zarathu")
    later(time_machine, hours=2)
    assert tables_holding("zarathu") == {"Consent"}
    record = visit.tier1
    visit.refresh_from_db()
    assert (visit.tier1, visit.date_of_birth, StoredCall.objects.get().verdicts) == (record, None, verdicts)
    assert (
        "Agreed</span>\n          Quentin Zarathu"
        in signed_in(people.desk).get(f"/desk/visits/{visit.pk}/").text
    )
    assert "Removed after the retention" in signed_in(people.compliance).get(f"/evals/calls/{call.pk}/").text
    assert api_client(people.desk).get(f"/api/v1/visits/{visit.pk}/").status_code == 200

    kept = {model: model.objects.count() for model in apps.get_app_config("compliance").get_models()}
    later(time_machine, days=6 * 366)
    assert kept == {model: model.objects.count() for model in kept}
    assert not check_ledger().problems


@pytest.mark.parametrize("by_day", [False, True])
def test_a_hold_keeps_the_text_until_it_is_released(people, visit, time_machine, by_day):
    days = {"first_day": clinic_today() if by_day else None, "last_day": clinic_today() if by_day else None}
    record = "" if by_day else visit.escalations.get().reference.lower()
    hold = place_hold(record=record, **days, reason="A complaint", by=people.compliance)
    later(time_machine, days=400)
    assert {"Message", "StoredCall"} <= tables_holding("zarathu")
    release_hold(hold=hold, by=people.compliance)
    remove_expired_text()
    assert tables_holding("zarathu") == {"Consent"}


def test_a_visit_that_never_reached_the_chart_is_kept_until_an_officer_decides(people, visit, time_machine):
    unmark_entered(visit=visit, by=people.nurse)
    later(time_machine, days=31)
    assert "Answer" in tables_holding("zarathu")
    assert "never reached the chart: 1" in people.compliance.notices.get(key__startswith="uncharted").text
    officer = signed_in(people.compliance)
    assert "1 visit past the period never reached" in officer.get("/compliance/settings/").text
    form_at(officer, "/compliance/settings/uncharted/").send()
    remove_expired_text()
    assert tables_holding("zarathu") == {"Consent"}
    assert LedgerEntry.objects.filter(kind="uncharted").count() == 1


def test_a_hold_must_name_something_that_exists(people):
    for record, why in [("nothing", "No visit or call"), ("", "Give either")]:
        with pytest.raises(Refused, match=why):
            place_hold(record=record, first_day=None, last_day=None, reason="Why", by=people.compliance)


def test_a_vendors_call_loses_its_words_and_its_id_even_if_it_is_sent_again(people):
    acme, log = vendor(people), {"note": "psoriasis", "CALL_TERMINATION_REASON": "psoriasis"}
    said = ["About the psoriasis, what is your date of birth?", "May 1 1970"]
    call = judged_call(
        acme, *said, id="psoriasis-1", ago=timedelta(days=366), audit=log, end_reason="psoriasis"
    )
    assert tables_holding("psoriasis") == {"StoredCall"}
    remove_expired_text()
    assert not tables_holding("psoriasis")
    assert not store_call(system=acme.system, call=call.call)
    assert not tables_holding("psoriasis")
    assert rates(acme.calls, last_days(400))[0].calls == 1
    assert signed_in(people.compliance).get(f"/evals/calls/{call.pk}/").status_code == 200


@pytest.mark.parametrize(
    ("npi", "saved"), [("1234567893", True), ("1234 567-893", True), ("1234567890", False), ("12345", False)]
)
def test_the_npi_is_checked(people, npi, saved):
    signed_in(people.compliance).post("/compliance/settings/", {"text_days": 90, "npi": npi})
    assert Policy.objects.filter(npi=re.sub("[ -]", "", npi)).exists() == saved


def test_the_audit_log_shows_who_opened_a_visit_by_any_route(people, visit):
    Person.objects.filter(pk=people.desk.pk).update(name="=Dana()")
    signed_in(people.desk).get(f"/desk/visits/{visit.pk}/")
    signed_in(people.auditor).get(f"/evals/calls/{StoredCall.objects.get().pk}/")
    client = signed_in(people.compliance)
    for record in (visit.pk, visit.escalations.get().reference):
        rows = client.get("/compliance/audit-log/", {"record": record, "action": 3}).context["rows"]
        assert {row[1] for row in rows} == {"=Dana()", "Alex Auditor"}
    assert not client.get("/compliance/audit-log/", {"record": "%"}).context["rows"]
    assert "Check the year" in client.get("/compliance/audit-log/", {"last_day": "9999-12-31"}).text
    exported = client.get("/compliance/audit-log.csv").text
    assert ",'=Dana(),Opened,Visit," in exported
    assert "Zarathu" not in exported


def test_recordings_follow_the_period_and_the_holds(people, time_machine, django_capture_on_commit_callbacks):
    heard = ready_recording(by=people.admin)
    stray = keep_recording(heard.system, BytesIO(b"audio"), "never a call.wav", None)
    files = [Path(file.path) for file in (heard.file, heard.playback, stray.file)]
    hold = place_hold(
        record="", first_day=clinic_today(), last_day=None, reason="A claim", by=people.compliance
    )
    with django_capture_on_commit_callbacks(execute=True):
        later(time_machine, days=366)
    assert all(file.exists() for file in files)
    release_hold(hold=hold, by=people.compliance)
    with django_capture_on_commit_callbacks(execute=True):
        remove_expired_text()
    assert not any(file.exists() for file in files)
    assert set(Recording.objects.values_list("status", flat=True)) == {"removed"}
