from intake.actions.flags import raise_flag
from staffdesk.actions.setup import save_contact, save_step
from staffdesk.models import Contact, Step
from tests.support.patient import correct

VISIT_PAGES = "visit chat chat_since visit_summary visit_bundle send_to_chart mark_entered mark_called_in"
VISIT_PAGES += " mark_left still_waiting unmark_entered"
VISIT_API = "api-chart-fhir api-chart-send api-chart-entered"
WHO_MAY_OPEN = {
    "desk nurse": "desk desk_figures alarm acknowledge keep_working resolve callbacks "
    f"flags flag_history flag visits correct_answer undo_correction {VISIT_PAGES} {VISIT_API}",
    "nurse": "release_words",
    "desk nurse compliance admin": "drills silence_faults",
    "desk nurse compliance admin auditor": "notices session",
    "admin": "alerting add_step edit_step add_contact edit_contact try_contact mail_server try_mail "
    "fhir_server logoff_time",
}


def url_values(world):
    raise_flag(visit=world.visit, question="name", reason="implausible")
    admin = world.people.admin
    contact = save_contact(contact=Contact(name="On call"), address="on-call@clinic.test", by=admin)
    return {
        "acknowledge keep_working resolve": {"reference": world.reference},
        "flag": {"pk": world.visit.flags.first().pk},
        f"{VISIT_PAGES} {VISIT_API}": {"pk": world.visit.pk},
        "correct_answer release_words": {"pk": world.visit.pk, "key": "name"},
        "undo_correction": {"pk": correct(world.visit, "pharmacy", "Hill Drug", world.people.desk).pk},
        "edit_step": {"pk": save_step(step=Step(after_seconds=30), by=admin).pk},
        "edit_contact try_contact": {"pk": contact.pk},
    }
