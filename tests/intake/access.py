from clinic.queries import clinic_today
from intake.actions.safety_cases import add_safety_case
from intake.actions.schedule import import_schedule
from intake.schedule.rows import Slot
from tests.support.clinic import OVERSIGHT, ROLES

WHO_MAY_OPEN = {
    "tablet": "tablet",
    f"nobody tablet {ROLES}": "names tablet_labels",
    ROLES: "api-escalation-list api-escalation-detail api-visit-list",
    "desk nurse": "schedule upload_schedule preview_schedule enter_visit "
    "undo_import remove_appointment restore_appointment pick_appointment "
    "api-visit-detail api-escalation-acknowledge api-escalation-resolve",
    "nurse": "try_phrase edit_triggers missed_emergency false_alarm retire_case",
    "admin": "new_draft copy_version edit_draft submit_version "
    "languages translate export_language remove_language",
    f"nurse {OVERSIGHT}": "versions version preview",
}


def url_values(world):
    visit = world.visit
    case = add_safety_case(
        visit=visit, false_alarm=None, paraphrase="no air", language="en", by=world.people.nurse
    )
    slot = Slot(visit.location_id, "", clinic_today(), None, visit.patient_name, None, "", "", "", False)
    imported = import_schedule(slots=[slot], by=world.people.desk)
    return {
        "undo_import": {"pk": imported.pk},
        "remove_appointment restore_appointment": {"pk": imported.changes.get().appointment_id},
        "api-escalation-detail api-escalation-acknowledge api-escalation-resolve": {
            "reference": world.reference
        },
        "api-visit-detail pick_appointment": {"pk": visit.pk},
        "missed_emergency": {"visit_id": visit.pk},
        "false_alarm": {"visit_id": visit.pk, "reference": world.reference},
        "names": {"kind": "conditions"},
        "retire_case": {"pk": case.pk},
        "version preview copy_version edit_draft submit_version languages": {"number": world.live.number},
        "translate export_language remove_language": {"number": world.live.number, "code": "ar"},
    }
