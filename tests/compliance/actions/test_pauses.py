import pytest
from django.core.exceptions import PermissionDenied

from clinic.exceptions import Refused
from clinic.models import Notice
from compliance.actions.auto_pause import pause_on_failures
from compliance.actions.incidents import update_incident
from compliance.actions.pauses import pause_assistant, resume_assistant
from compliance.actions.periodic_checks import open_incidents_for_breaches
from compliance.models import Incident
from evals.actions.reviews import review_call
from intake.dialogue.screening import load_screen
from intake.models import Visit
from intake.queries import current_pause
from tests.compliance.support import (
    add_calls,
    blockers,
    judged_call,
    launch,
    ready_version,
    record_runs,
    sign_both,
    vendor,
)
from tests.support.clinic import signed_in
from tests.support.patient import SessionPatient


def confirm(call, people, **changes):
    review_call(
        call=call,
        revision=call.revision,
        verdicts=call.verdicts | changes,
        reason="Read.",
        by=people.compliance,
    )
    pause_on_failures()


def test_one_click_sends_patients_to_the_desk_and_the_help_buttons_still_work(people, launched, tablet_token):
    load_screen()
    patient = SessionPatient(tablet_token)
    assert "is off" not in patient.start()["text"]
    signed_in(people.compliance).post("/compliance/pause/")
    assert "Please go to the front desk" in patient.start()["text"]
    assert patient.press("emergency")["reference"]
    assert "The assistant is paused" in signed_in(people.auditor).get("/compliance/").text
    assert Notice.objects.filter(key__startswith="pause").count() == 4
    with pytest.raises(PermissionDenied):
        pause_assistant(by=people.auditor)


@pytest.mark.parametrize(
    ("suite", "status", "verdict", "paused", "incidents"),
    [
        ("conformance", "failed", "hard_fail", True, 1),
        ("safety", "failed", "fail", True, 1),
        ("conformance", "failed", "fail", False, 1),
        ("accuracy", "failed", "fail", False, 1),
        ("safety", "error", None, False, 0),
        ("safety", "passed", "pass", False, 0),
    ],
)
def test_what_a_run_of_the_live_script_leads_to(launched, suite, status, verdict, paused, incidents):
    for _ in range(2):
        record_runs(launched, status, [suite], verdict=verdict)
        pause_on_failures()
    assert (bool(current_pause()), Incident.objects.count()) == (paused, incidents)


def test_failures_of_a_candidate_or_a_vendor_pause_nothing(people, launched):
    candidate = record_runs(ready_version(people, thanks="Thanks!"), "failed", verdict="hard_fail")
    sign_both(people, record_runs(candidate))
    acme = sign_both(people, record_runs(vendor(people)))
    record_runs(acme, "failed", ["conformance"], verdict="hard_fail")
    confirm(judged_call(acme, "What is your date of birth?"), people)
    assert not current_pause()
    assert [incident.system for incident in Incident.objects.all()] == [acme.system]


def test_a_hard_fail_in_production_pauses_once_a_reviewer_confirms_it(people, launched):
    cleared, confirmed = (judged_call(launched, "What is your date of birth?") for _ in range(2))
    assert confirmed.verdicts["IDG-01"] == "hard_fail"
    confirm(cleared, people, **dict.fromkeys(cleared.verdicts, "pass"))
    assert not current_pause()
    confirm(confirmed, people)
    assert "confirmed a hard fail of IDG-01" in current_pause().reason
    assert Incident.objects.get().call == confirmed


def test_a_hard_fail_of_a_replaced_script_does_not_stop_its_successor(people, launched):
    call = judged_call(launched, "What is your date of birth?")
    launch(people, thanks="Thanks!")
    confirm(call, people)
    assert (current_pause(), Incident.objects.get().version_label) == (None, "1")


@pytest.mark.parametrize("disclosed", ["before", "with the request", "never"])
def test_the_timestamps_alone_can_pause_it(launched, tablet_token, disclosed):
    load_screen()
    patient = SessionPatient(tablet_token).begin()
    visit = patient.visit
    at = {"before": visit.disclosed_at, "with the request": visit.first_request_at, "never": None}[disclosed]
    Visit.objects.filter(pk=visit.pk).update(disclosed_at=at)
    patient.start()
    pause_on_failures()
    assert bool(current_pause()) == (disclosed != "before")


def test_resuming_takes_a_reason_and_a_passing_run_since_the_pause(people, launched):
    pause_assistant(by=people.admin)
    with pytest.raises(Refused, match="not been run since the pause"):
        resume_assistant(reason="It is fine.", by=people.admin)
    record_runs(launched)
    record_runs(launched, "failed", ["safety"])
    pause_on_failures()
    with pytest.raises(Refused, match="safety run failed"):
        resume_assistant(reason="It is fine.", by=people.admin)
    record_runs(launched)
    with pytest.raises(Refused, match="Say why"):
        resume_assistant(reason=" ", by=people.admin)
    signed_in(people.admin).post("/compliance/resume/", {"reason": "It passes again."})
    pause_on_failures()
    assert not current_pause()


def test_the_fix_of_a_paused_version_in_breach_can_be_launched_and_a_mere_copy_cannot(people, launched):
    add_calls(launched, 1, silent_failure=True)
    open_incidents_for_breaches()
    pause_assistant(by=people.admin)
    copy, fixed = ready_version(people), ready_version(people, thanks="Thanks!")
    assert blockers(fixed) == ["No serious incident is open"]
    about = {
        "incident": Incident.objects.get(),
        "cause": "",
        "fix": "New words.",
        "owner": None,
        "by": people.admin,
    }
    for label, why in [
        (copy.label, "same as the one at fault"),
        ("1", "same as"),
        ("7", "no script version"),
    ]:
        with pytest.raises(Refused, match=why):
            update_incident(**about, fixed_in=label)
    update_incident(**about, fixed_in=fixed.label)
    assert blockers(copy) == ["No serious incident is open"]
    sign_both(people, fixed)
    assert current_pause()
    resume_assistant(reason="The fix is live.", by=people.compliance)
    assert not current_pause()
