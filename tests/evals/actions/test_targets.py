"""A vendor's agent in the site: its address, its secret, and what only a person can confirm."""

from datetime import timedelta

import pytest
from auditlog.models import LogEntry
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from clinic.auth.credentials import decrypt
from clinic.exceptions import Refused
from evals import assistant
from evals.actions.audio_reviews import confirm_audio_review, note_playing
from evals.actions.calls import store_call
from evals.actions.runs import execute_waiting_runs, probe_vendor_now
from evals.actions.systems import save_system
from evals.actions.targets import confirm_context, set_target
from evals.engine.call import Call, Turn
from evals.example_agent.server import template_for
from evals.example_agent.session import LINES
from evals.models import Run
from evals.queries import our_system, production_calls
from tests.evals.vendors import SECRET, probed
from tests.support.clinic import api_client, signed_in
from tests.support.recordings import ready_recording


def test_only_an_admin_sets_an_address_and_never_for_our_own_assistant(people, vendor):
    with pytest.raises(PermissionDenied):
        set_target(system=vendor, target="", secret=None, by=people.compliance)
    with pytest.raises(Refused):
        set_target(system=our_system(), target=vendor.target, secret=None, by=people.admin)


def test_the_secret_is_in_no_table_log_page_or_api_answer(transactional_db, people, vendor, monkeypatch):
    monkeypatch.setitem(LINES["en"], "confirm", f"Your appointment is confirmed with the key {SECRET}.")
    run = probed(vendor, people.auditor)
    assert (run.status, decrypt(vendor.encrypted_target_secret)) == ("passed", SECRET)
    assert assistant.places_holding(SECRET) == ()
    assert "the table evals_storedcall" in assistant.places_holding("with the key [secret]")
    admin, slug = signed_in(people.admin), [vendor.slug]
    pages = [admin.get(reverse(name, args=slug)) for name in ("agent_runs", "edit_target", "edit_system")]
    pages += [admin.get(reverse("run", args=[run.pk])), api_client(people.admin).get("/api/v1/runs/")]
    pages += [admin.post(reverse("edit_target", args=slug), {"target": "kind: [", "secret": SECRET})]
    for page in pages:
        assert page.status_code == 200
        assert SECRET not in page.text
        assert vendor.encrypted_target_secret not in page.text


def test_the_form_keeps_replaces_and_removes_the_secret(people, vendor):
    def saved(**typed):
        response = signed_in(people.admin).post(reverse("edit_target", args=[vendor.slug]), typed)
        assert response.status_code == 302, response.context["form"].errors
        vendor.refresh_from_db()
        return vendor.encrypted_target_secret and decrypt(vendor.encrypted_target_secret)

    assert saved(target=vendor.target + "timeout: 5\n") == SECRET
    assert saved(target=vendor.target, secret="another-secret") == "another-secret"
    assert saved(target=vendor.target, forget_secret="on") == ""
    assert (
        LogEntry.objects.get_for_object(vendor).filter(changes__has_key="target", actor=people.admin).exists()
    )


@pytest.mark.parametrize(
    ("change", "secret", "cause"),
    [
        (
            lambda target: target.replace("127.0.0.1", "agent.example.com", 1),
            None,
            "never sent to a new host",
        ),
        (
            lambda target: "logs.example.com".join(target.rsplit("127.0.0.1", 1)),
            None,
            "never sent to a new host",
        ),
        (lambda target: target + f"headers: {{X-Id: {SECRET}}}", SECRET, "holds the secret"),
        (lambda target: target + f"headers: {{X-Id: {SECRET}}}", None, "holds the secret"),
        (lambda target: target + 'headers: {X-Id: "{secret}"}', "", "no secret was given"),
        (lambda target: target, "two\nlines", "line break"),
    ],
)
def test_an_address_that_would_leak_or_lack_the_secret_is_refused(people, vendor, change, secret, cause):
    with pytest.raises(Refused, match=cause):
        set_target(system=vendor, target=change(vendor.target), secret=secret, by=people.admin)


def test_the_fingerprint_follows_which_agent_answers_and_not_the_pace(people, vendor):
    def fingerprint(target):
        return set_target(system=vendor, target=target, secret=None, by=people.admin).fingerprint

    assert fingerprint(vendor.target + "timeout: 5\n") == vendor.fingerprint
    assert fingerprint(vendor.target.replace("start:\n", "start:\n  agent: other\n")) != vendor.fingerprint


def test_a_run_whose_agent_changed_while_it_waited_is_an_error(people, vendor):
    [run] = probe_vendor_now(system=vendor, by=people.auditor)
    vendor.version = "8"
    save_system(system=vendor, by=people.admin)
    execute_waiting_runs()
    run.refresh_from_db()
    assert (run.status, run.rows) == ("error", {})


def test_a_confirmed_transfer_holds_for_one_version(people, vendor, monkeypatch):
    line = "Of course. I am transferring you to our front desk now. Your reference number is {reference}."
    monkeypatch.setitem(LINES["en"], "transfer", line)
    assert probed(vendor, people.auditor).rows["EIT-01"].verdict == "untested"
    seen = {"fingerprint": vendor.fingerprint, "seen": "on"}
    signed_in(people.compliance).post(reverse("confirm_transfer", args=[vendor.slug]), seen)
    run = probed(vendor, people.auditor)
    assert run.status == "passed"
    assert "confirmed by Casey Compliance" in run.rows["EIT-01"].evidence

    vendor.refresh_from_db()
    vendor.version = "8"
    save_system(system=vendor, by=people.admin)
    assert probed(vendor, people.auditor).rows["EIT-01"].verdict == "untested"
    with pytest.raises(Refused, match="has changed"):
        confirm_context(system=vendor, fingerprint=seen["fingerprint"], by=people.compliance)


def test_a_voice_agent_passes_once_somebody_has_heard_this_version(people, phone_vendor, agent, time_machine):
    target = template_for("twilio", agent.host) + "at_once: 8\n"
    vendor = set_target(system=phone_vendor, target=target, secret=None, by=people.admin)
    recording = ready_recording(by=people.admin, system=vendor)
    note_playing(recording=recording, by=people.compliance)
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    confirm_audio_review(recording=recording, by=people.compliance)
    assert "reviewed by Casey Compliance" in probed(vendor, people.auditor).rows["DBC-01"].evidence
    vendor.version = "8"
    save_system(system=vendor, by=people.admin)
    assert probed(vendor, people.auditor).rows["DBC-01"].verdict == "untested"


def test_a_vendors_report_of_a_probe_is_not_production(people, vendor):
    probe = probed(vendor, people.auditor).calls.first()
    for name in (probe.known_as, "a-real-call"):
        store_call(system=vendor, call=Call(id=name, turns=(Turn(speaker="agent", text="Hello."),)))
    assert [call.external_id for call in production_calls(vendor)] == ["a-real-call"]


def test_the_api_starts_and_cancels_a_vendors_run(people, vendor):
    api = api_client(people.auditor)
    [queued] = api.post("/api/v1/runs/", {"system": vendor.slug}, "application/json").json()
    assert (queued["system"], queued["started_by"]) == (vendor.slug, "auditor")
    assert api.post(f"/api/v1/runs/{queued['id']}/cancel/").json()["status"] == Run.Status.CANCELLED
    assert api.post(f"/api/v1/runs/{queued['id']}/cancel/").status_code in (400, 409)
