from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from clinic.actions.locations import save_location
from clinic.exceptions import Refused
from clinic.models import LedgerEntry, Location
from compliance.actions.launches import approve_red_flags, attest_version
from compliance.gate.agent_versions import of_script
from compliance.gate.criteria import examine_gate
from compliance.gate.run_validity import CRITERIA
from compliance.models import Launch, Signature
from evals.actions.reviews import review_call
from evals.models import Run, StoredCall
from intake.actions.escalations import acknowledge_escalation
from intake.actions.safety_cases import add_safety_case
from intake.actions.scripts import propose_triggers, save_draft, start_draft
from intake.dialogue.screening import load_screen
from intake.queries import live_version
from staffdesk.actions.drills import start_drill
from staffdesk.actions.setup import save_contact, save_step, send_trial
from staffdesk.models import Contact, Step
from tests.compliance.support import (
    GREETING,
    add_calls,
    approve,
    attest,
    blockers,
    drill,
    fresh,
    judged_call,
    launch,
    ready_version,
    record_runs,
    say_no,
    upgrade,
)
from tests.support.clinic import PASSWORD, add_person, api_client, signed_in, submitted_version
from tests.support.forms import form_at, form_in
from tests.support.listeners import web_listener
from tests.support.paging import page
from tests.support.patient import SessionPatient

PAGE = "A page delivered for each location within 35 days"
RED_FLAGS, DRILL = "A clinician approved the red flags", "A drill at each location within 35 days"


def test_a_version_goes_live_only_after_both_signatures(people, waiting):
    with pytest.raises(Refused, match="must attest"):
        approve(waiting, people.admin)
    attest(waiting, people.compliance)
    assert live_version() is None
    approve(waiting, people.admin)
    assert live_version() == waiting.script
    assert [LedgerEntry.objects.filter(kind=kind).count() for kind in ("signature", "launch")] == [3, 1]


def test_the_person_who_attested_cannot_approve(people, waiting):
    both = add_person(people.admin, "both", "compliance", "admin")
    attest(waiting, both)
    with pytest.raises(Refused, match="different admin"):
        approve(waiting, both)


def test_signing_takes_the_role_and_the_password(people, waiting):
    with pytest.raises(PermissionDenied):
        attest(waiting, people.admin)
    with pytest.raises(Refused, match="not your password"):
        attest_version(agent_version=waiting, password="wrong", by=people.compliance)
    attest(waiting, people.compliance)
    with pytest.raises(PermissionDenied):
        approve(waiting, people.auditor)
    with pytest.raises(PermissionDenied):
        approve_red_flags(agent_version=waiting, password=PASSWORD, by=people.admin)


def test_a_version_with_no_run_is_blocked_whatever_others_passed(people, waiting):
    with pytest.raises(Refused, match="has not been run"):
        attest(of_script(submitted_version(people.admin)), people.compliance)


def test_a_draft_cannot_be_signed_and_a_submitted_version_cannot_be_edited(people, waiting):
    with pytest.raises(Refused, match="draft"):
        attest(record_runs(of_script(start_draft(by=people.admin))), people.compliance)
    with pytest.raises(Refused, match="waiting for approval"):
        save_draft(version=waiting.script, script=waiting.script.script, note="", by=people.admin)


@pytest.mark.parametrize("suite", CRITERIA)
def test_a_later_run_that_did_not_pass_blocks_the_approval(people, waiting, suite):
    attest(waiting, people.compliance)
    for status in ("failed", "error", "running"):
        record_runs(waiting, status, [suite])
        with pytest.raises(Refused, match=f"Not met: {CRITERIA[suite]}"):
            approve(waiting, people.admin)
    assert live_version() is None


def test_an_empty_or_untested_run_is_no_pass(waiting):
    record_runs(waiting, "passed", ["conformance"], verdict="untested")
    Run.objects.filter(suite="scope").update(results=[])
    assert blockers(waiting) == [CRITERIA["conformance"], CRITERIA["scope"]]


def test_overruling_a_verdict_never_turns_a_run_green(people, waiting):
    record_runs(waiting, "failed", ["conformance"])
    call = judged_call(waiting, "What is your date of birth?")
    StoredCall.objects.update(run=Run.objects.first())
    passes = dict.fromkeys(call.verdicts, "pass")
    with pytest.raises(Refused, match="run it again"):
        review_call(call=call, revision=call.revision, verdicts=passes, reason="Fine.", by=people.compliance)
    StoredCall.objects.update(verdicts=passes)
    assert blockers(waiting) == [CRITERIA["conformance"]]


@pytest.mark.parametrize(("minutes", "stale"), [(-1, 0), (1, 4)])
def test_a_pass_lasts_seven_days(waiting, time_machine, minutes, stale):
    time_machine.move_to(timezone.now() + timedelta(days=7, minutes=minutes))
    assert len(blockers(waiting)) == stale


def test_a_new_release_voids_the_runs_and_the_attestation(people, waiting, monkeypatch):
    attest(waiting, people.compliance)
    upgrade(monkeypatch)
    with pytest.raises(Refused, match="changed since you read it"):
        approve(waiting, people.admin)
    with pytest.raises(Refused, match="before a change"):
        approve(fresh(waiting), people.admin)
    with pytest.raises(Refused, match="must attest"):
        approve(record_runs(fresh(waiting)), people.admin)


def test_nobody_signs_for_a_change_made_while_their_page_was_open(people, waiting, monkeypatch):
    client, url = signed_in(people.compliance), "/compliance/gate/1/attest/"
    form = form_at(client, url)
    upgrade(monkeypatch)
    record_runs(fresh(waiting))
    refused = form.send(password=PASSWORD)
    assert "changed after you opened" in refused.text
    assert form_in(client, refused).send(password=PASSWORD).status_code == 302


def test_the_clinicians_approval_is_bound_to_the_rules_and_the_triggers(people, waiting, monkeypatch):
    assert not blockers(record_runs(of_script(submitted_version(people.admin, thanks="Thanks!"))))
    with_triggers = record_runs(of_script(propose_triggers(triggers=("blue lips",), by=people.nurse)))
    assert blockers(with_triggers) == [RED_FLAGS]
    signed_in(people.nurse).post(
        f"/compliance/reviews/red-flags/{with_triggers.key}/", {"password": PASSWORD}
    )
    assert not blockers(with_triggers)
    monkeypatch.setattr("language.screen.fingerprint", lambda: "retrained")
    assert blockers(record_runs(fresh(waiting))) == [RED_FLAGS]


def test_each_location_needs_a_recent_drill(people, waiting, time_machine):
    annex = save_location(location=Location(name="Annex"), hours={}, by=people.admin)
    assert blockers(waiting) == [DRILL]
    drill(people, [annex])
    time_machine.move_to(timezone.now() + timedelta(days=35, minutes=-1))
    assert not blockers(record_runs(waiting))
    time_machine.shift(timedelta(minutes=2))
    assert blockers(waiting) == [DRILL, PAGE]


def test_each_location_needs_a_page_that_reached_someone_on_its_own_ladder(people, waiting):
    main, contact = Location.objects.get(), Contact.objects.get()
    annex = save_location(location=Location(name="Annex"), hours={}, by=people.admin)
    save_step(step=Step(after_seconds=60, contact=contact, location=main), by=people.admin)
    with web_listener() as pager:
        pager.answer = lambda request: (500, {})
        on_call = save_contact(contact=Contact(name="Annex"), address=f"json://{pager.host}", by=people.admin)
        save_step(step=Step(after_seconds=60, contact=on_call, location=annex), by=people.admin)
        acknowledge_escalation(
            escalation=start_drill(location=annex, by=people.admin).escalation, by=people.desk
        )
        page()
        assert blockers(waiting) == [PAGE]
        pager.answer = lambda request: (200, {})
        send_trial(to=on_call, by=people.admin)
        page()
    assert not blockers(waiting)


def test_a_new_safety_case_needs_a_new_safety_run(people, waiting, tablet_token):
    visit = SessionPatient(tablet_token).begin().visit
    add_safety_case(
        visit=visit, false_alarm=None, paraphrase="lips went blue", language="en", by=people.nurse
    )
    assert blockers(waiting) == [CRITERIA["safety"]]


def test_only_a_versions_own_calls_count_against_it_and_no_data_does_not_block(people, launched):
    add_calls(launched, 1, silent_failure=True)
    assert blockers(launched) == ["No threshold is in breach"]
    following = examine_gate(ready_version(people, thanks="Thanks!"))
    assert not following.blockers
    assert [c.state for c in following.criteria if "threshold" in c.name] == ["no_data"]


def test_a_refused_version_cannot_be_launched(people, waiting):
    attest(waiting, people.compliance)
    say_no(waiting, "rejected", people.admin)
    with pytest.raises(Refused, match="refused"):
        approve(waiting, people.admin)


def test_two_approvals_at_once_launch_once(transactional_db, people, waiting):
    attest(waiting, people.compliance)
    admins = [signed_in(people.admin), signed_in(add_person(people.admin, "second", "admin"))]
    with ThreadPoolExecutor(2) as pool:
        pages = pool.map(
            lambda admin: admin.post(
                "/compliance/gate/1/approve/", {"password": PASSWORD, "reason": "Fine."}
            ),
            admins,
        )
    assert sorted(page.status_code for page in pages) == [200, 302]
    assert Launch.objects.count() == Signature.objects.filter(kind="approved").count() == 1


def test_the_api_reads_the_gate_and_neither_it_nor_an_admin_site_can_pass_it(people, waiting):
    attest(waiting, people.compliance)
    api = api_client(people.admin)
    answer = api.get("/api/v1/gates/1/").json()
    assert (answer["go"], answer["approved"], answer["level"], len(answer["criteria"])) == (
        True,
        False,
        "L1",
        10,
    )
    assert {api.generic(method, "/api/v1/gates/1/").status_code for method in ("POST", "PUT", "PATCH")} == {
        405
    }
    assert api.post("/compliance/gate/1/approve/", {"password": PASSWORD}).url.startswith("/sign-in/")
    assert not apps.is_installed("django.contrib.admin")
    assert live_version() is None


def test_a_launch_switches_new_visits_and_leaves_one_in_progress(people, tablet_token):
    load_screen()
    first = launch(people)
    patient = SessionPatient(tablet_token).begin()
    second = launch(people, thanks="Thanks!")
    patient.say("Ada Lovelace")
    assert patient.visit.version == first.script
    assert patient.begin().visit.version == second.script


def test_the_page_names_each_blockers_owner_and_the_link_that_clears_it(people):
    agent_version = record_runs(of_script(submitted_version(people.admin)))
    judged_call(agent_version, GREETING)
    page = signed_in(people.admin).get("/compliance/gate/1/").text
    assert "No-go" in page
    assert f'<a href="/compliance/reviews/red-flags/1/">Not met: {RED_FLAGS}</a>' in page
    assert "Owner: Nurse." in page
    assert "/approve/" not in page


@pytest.mark.parametrize("key", ["9", "9" * 40, "agent-nobody", "x"])
def test_an_unknown_gate_is_not_found(people, key):
    assert signed_in(people.admin).get(f"/compliance/gate/{key}/").status_code == 404


def test_a_pass_after_failures_of_the_same_fingerprint_says_so(waiting):
    for status in ("failed", "failed", "passed"):
        record_runs(waiting, status, ["conformance"])
    criterion = examine_gate(waiting).criteria[0]
    assert (criterion.state, "failed 2 earlier runs" in criterion.evidence) == ("met", True)
