from clinic.actions.releases import release_words
from clinic.auth.releases import digest_of_words
from clinic.queries import clinic_today
from compliance.actions.cadences import issue_calendar_feed
from compliance.actions.incidents import report_incident
from compliance.actions.ledger import check_ledger
from compliance.actions.reports import file_report
from compliance.actions.retention import place_hold
from compliance.actions.reviews import start_reviews
from compliance.models import Attachment, Checkpoint, Letter, Review
from evals.models import System
from evals.queries import our_system
from tests.support.clinic import OVERSIGHT, ROLES

WHO_MAY_OPEN = {
    "compliance": "attest record_submission close_incident add_cadence edit_cadence compliance_settings "
    "place_hold release_hold releases remove_uncharted letter call_version upload_version "
    "remove_attachment next_in_sample",
    "admin": "approve approve_on_conditions roll_back",
    "auditor": "sign_audit",
    "compliance admin": "pause resume refuse suspend withdraw retire_agent bring_back",
    "compliance auditor": "audit_log audit_log_csv",
    "compliance nurse": "incident_case",
    "compliance admin nurse": "report_incident report_call comment_on_incident hand_over_review",
    OVERSIGHT: "compliance gate gate_report gate_report_today package monitoring monitoring_report "
    "evidence filed_report checkpoint api-gate-detail api-incident-list api-review-list "
    "vendor agent_versions letter_csv period",
    f"nurse {OVERSIGHT}": "reviews review attachment subscribe_to_reviews approve_red_flags "
    "incidents incident",
    # Its address is the secret.
    f"nobody tablet {ROLES}": "review_calendar",
}


def url_values(world):
    start_reviews()
    officer, system, review = world.people.compliance, our_system(), Review.objects.get(cadence__key="sample")
    incident = report_incident(system=system, title="A fault", detail="", serious=False, by=officer)
    hold = place_hold(record=world.reference, first_day=None, last_day=None, reason="A complaint", by=officer)
    check_ledger()
    gate = "gate gate_report gate_report_today package attest approve record_submission sign_audit "
    gate += "approve_on_conditions refuse suspend withdraw"
    acme = System.objects.get(name="Acme")
    letter = Letter.objects.create(
        system=acme,
        retest_on=clinic_today(),
        filed_by=officer,
        csv="Fault",
        report=file_report(system=acme, kind="letter", title="A letter", html="Text"),
    )
    document = Attachment.objects.create(system=acme, name="b.txt", content=b"b")
    file = Attachment.objects.create(review=review, name="a.txt", content=b"a")
    release_words(digests=[digest_of_words(file.words)], by=officer)
    return {
        f"{gate} api-gate-detail": {"key": world.live.number},
        "roll_back approve_red_flags": {"number": world.live.number},
        "monitoring monitoring_report": {"slug": system.slug},
        "review next_in_sample hand_over_review": {"pk": review.pk},
        "edit_cadence": {"pk": review.cadence_id},
        "attachment": {"pk": file.pk},
        "review_calendar": {"token": issue_calendar_feed(by=officer)},
        "incident close_incident incident_case comment_on_incident": {"pk": incident.pk},
        "filed_report": {
            "pk": file_report(system=system, kind="monitoring", title="A report", html="Text").pk
        },
        "checkpoint": {"sequence": Checkpoint.objects.get().sequence},
        "letter": {"key": "agent-acme"},
        "letter_csv": {"pk": letter.pk},
        "vendor agent_versions retire_agent bring_back": {"slug": acme.slug},
        "call_version report_call": {"pk": acme.calls.get(external_id="1").pk},
        "upload_version": {"pk": acme.uploads.get().pk},
        "remove_attachment": {"pk": document.pk},
        "release_hold": {"pk": hold.pk},
    }
