import pytest
from django.urls import reverse

from clinic.exceptions import Refused
from compliance.actions.incidents import close_incident, report_incident, update_incident
from compliance.actions.periodic_checks import open_incidents_for_breaches
from compliance.gate.criteria import examine_gate
from compliance.models import Incident
from intake.queries import live_version
from tests.compliance.support import (
    add_calls,
    approve,
    attest,
    blockers,
    new_version,
    record_runs,
    say_no,
    sign_both,
    vendor,
)
from tests.support.clinic import PASSWORD, signed_in


def test_a_vendors_agent_passes_the_same_gate_without_the_accuracy_suite(people, html_for_pdf):
    acme = vendor(people)
    assert blockers(acme) == [
        "All five NHID-Clinical tests pass",
        "The emergency suite passes",
        "The scope suite passes",
    ]
    assert len(examine_gate(acme).criteria) == 6
    sign_both(people, record_runs(acme))
    client = signed_in(people.auditor)
    assert "Acme phone, version 1.0 is approved" in client.get("/compliance/gate/agent-acme-phone/").text
    assert b"Approved for launch" in client.get("/compliance/gate/agent-acme-phone/report.pdf").getvalue()
    assert live_version() is None
    changed = examine_gate(new_version(acme, people, "1.1"))
    assert (str(changed.standing), changed.attestation, len(changed.blockers)) == ("Not approved", None, 3)


def test_a_signature_needs_a_named_version(people):
    with pytest.raises(Refused, match="names a version"):
        attest(record_runs(vendor(people, version="")), people.compliance)


def test_a_refusal_uses_up_the_attestation(people):
    acme = record_runs(vendor(people))
    attest(acme, people.compliance)
    say_no(acme, "rejected", people.admin)
    with pytest.raises(Refused, match="must attest"):
        approve(acme, people.admin)


def test_a_breach_stays_with_its_version_and_renaming_alone_clears_nothing(people):
    acme = record_runs(vendor(people))
    add_calls(acme, 1, silent_failure=True)
    open_incidents_for_breaches()
    assert blockers(acme) == ["No threshold is in breach", "No serious incident is open"]
    fixed = record_runs(new_version(acme, people, "1.1"))
    assert blockers(fixed) == ["No serious incident is open"]
    update_incident(
        incident=Incident.objects.get(), cause="", fix="Mended.", fixed_in="1.1", owner=None, by=people.admin
    )
    assert not blockers(fixed)
    assert "No threshold is in breach" in blockers(new_version(fixed, people, "1.0"))


def test_an_incident_blocks_only_its_own_agent_and_only_if_serious(people, waiting):
    acme = record_runs(vendor(people))
    report_incident(system=waiting.system, title="A typo", detail="", serious=False, by=people.nurse)
    incident = report_incident(system=acme.system, title="Rude", detail="", serious=True, by=people.admin)
    assert (blockers(waiting), blockers(acme)) == ([], ["No serious incident is open"])
    with pytest.raises(Refused, match="cause and its fix"):
        close_incident(incident=incident, password=PASSWORD, by=people.compliance)
    client, url = signed_in(people.compliance), f"/compliance/incidents/{incident.pk}/"
    client.post(url, {"cause": "A prompt.", "fix": "Rewritten.", "serious": ""})
    opened = client.guard_of(url)
    assert "not your password" in client.post(f"{url}close/", {"password": "wrong"}).text
    assert blockers(acme)
    assert (
        "Closed by Casey Compliance" in client.post(f"{url}close/", {"password": PASSWORD}, follow=True).text
    )
    assert not blockers(acme)
    assert "already closed" in client.post(url, {"cause": "Another.", **opened}).text


def test_a_vendors_page_links_to_its_gate(people):
    acme, officer = vendor(people), signed_in(people.compliance)
    gate = reverse("gate", args=[acme.key])
    assert f'href="{gate}"' in officer.get(reverse("system", args=[acme.system.slug])).text
    assert officer.get(gate).status_code == 200
