from clinic.actions.releases import release_words
from clinic.auth.releases import digest_of_words
from compliance.actions.cadences import issue_calendar_feed
from compliance.actions.incidents import report_incident
from compliance.actions.ledger import check_ledger
from compliance.actions.reports import file_report
from compliance.actions.retention import place_hold
from compliance.actions.reviews import start_reviews
from compliance.models import Attachment, Checkpoint, Review
from evals.queries import our_system
from tests.support.clinic import OVERSIGHT, ROLES

WHO_MAY_OPEN = {
    "compliance": "attest record_submission close_incident add_cadence edit_cadence "
    "compliance_settings place_hold release_hold releases remove_uncharted",
    "admin": "approve reject roll_back",
    "auditor": "sign_audit",
    "compliance admin": "pause resume",
    "compliance auditor": "audit_log audit_log_csv",
    "compliance nurse": "incident_case",
    "compliance admin nurse": "report_incident",
    OVERSIGHT: "compliance gate gate_report gate_report_today package monitoring monitoring_report "
    "evidence filed_report checkpoint api-gate-detail api-incident-list api-review-list",
    f"nurse {OVERSIGHT}": "reviews review review_attachment subscribe_to_reviews approve_red_flags "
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
    gate = "gate gate_report gate_report_today package attest approve reject record_submission sign_audit"
    file = Attachment.objects.create(review=review, name="a.txt", content=b"a")
    release_words(digests=[digest_of_words(file.words)], by=officer)
    return {
        f"{gate} api-gate-detail": {"key": world.live.number},
        "roll_back approve_red_flags": {"number": world.live.number},
        "monitoring monitoring_report": {"slug": system.slug},
        "review": {"pk": review.pk},
        "edit_cadence": {"pk": review.cadence_id},
        "review_attachment": {"pk": file.pk},
        "review_calendar": {"token": issue_calendar_feed(by=officer)},
        "incident close_incident incident_case": {"pk": incident.pk},
        "filed_report": {
            "pk": file_report(system=system, kind="monitoring", title="A report", html="Text").pk
        },
        "checkpoint": {"sequence": Checkpoint.objects.get().sequence},
        "release_hold": {"pk": hold.pk},
    }
