"""How to fill in every form that changes shared data, for test_saves.py."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from clinic.actions.locations import add_holiday, set_mail_server
from clinic.auth.releases import digest_of_words
from clinic.models import Authenticator, Clinic, Holiday
from clinic.queries import clinic_today
from compliance.actions.incidents import update_incident
from compliance.actions.pauses import pause_assistant
from compliance.gate.agent_versions import of_script
from compliance.models import Hold, Incident, Review
from evals.actions.calls import store_call
from evals.actions.uploads import accept_upload, read_waiting_uploads
from evals.engine.call import Call
from evals.models import AudioReview, Recording, Run, StoredCall, System
from evals.queries import vendors
from intake.actions.escalations import acknowledge_escalation
from intake.actions.scripts import start_draft
from intake.actions.takeover import take_over
from intake.dialogue.script import default_script
from intake.dialogue.translation import export_po
from intake.models import Appointment, Escalation, Visit
from staffdesk.actions.handover import mark_called_in, mark_entered
from staffdesk.actions.setup import set_fhir_server
from tests.compliance.support import attest, launch, ready_version, record_runs
from tests.support.clinic import PASSWORD, signed_in
from tests.support.forms import form_at
from tests.support.patient import correct
from tests.support.translator import arabic_draft, translated

# These take a POST, and change nothing that anyone else works on.
NOT_SHARED = {
    "Nobody is signed in yet": "sign_in second_step forgot_password join pair enter_demo webhook",
    "A person's own": (
        "sign_out session new_password new_authenticator no_authenticator end_other_sessions notices"
    ),
    "Only reads": "visits try_phrase upload_schedule package review_queue",
    "A file beside the database, in test_nightly_backups.py": "show_recovery_key confirm_recovery_key",
    "It only quietens what is sounding now": "silence_faults",
}
SIGNED = {"password": PASSWORD}


@dataclass
class Save:
    role: str
    # What we send, and what a colleague sends first. A button sends nothing.
    ours: dict[str, Any] = field(default_factory=dict)
    theirs: dict[str, Any] | None = None
    # The page that it is on, if not its own.
    page: str = ""
    # Reaches the state in which it is offered, and may return addresses to use.
    prepare: Any = None
    # What the colleague does, if not this same form. Ours must then be refused.
    meanwhile: Any = None
    # Tables in which the later save is meant to build on the earlier.
    follows: str = ""
    # A change of state that is drawn with no page around it, and so is guarded under its row's lock alone.
    by_lock: bool = False


def edit(role, name, ours="Ours 2", theirs="Theirs 3", /, **both):
    return Save(role, both | {name: ours}, both | {name: theirs})


def at(name, *args):
    return {name: reverse(name, args=args)}


def file(name, content=b"Agent: Hello.\nCaller: Hi."):
    return SimpleUploadedFile(name, content)


def asking_upload(world):
    unclear = file("a.txt", b"Ana: Hello there.\nBo: Hi.\nAna: Is it Monday?\nBo: It is.")
    upload = accept_upload(system=System.objects.get(slug="acme"), file=unclear, by=world.people.admin)
    read_waiting_uploads()
    return at("upload", upload.pk)


def answered_upload(world):
    System.objects.filter(slug="acme").update(answers={"order": "newest-first"})


def lone_log(world):
    store_call(system=System.objects.get(slug="acme"), call=Call(id="log", turns=(), audit={}))


def draft(world):
    number = start_draft(by=world.people.admin).number
    return at("version", number) | at("edit_draft", number) | at("submit_version", number)


def translating(world):
    number = arabic_draft(world.people.admin).number
    return at("languages", number) | at("translate", number, "fa") | at("remove_language", number, "ar")


def translation(reviewer):
    done = translated(export_po(default_script(), "fa"))
    return {"file": file("fa.po", done), "reviewer": reviewer}


def reword(world):
    signed_in(world.people.admin).post(
        "/scripts/2/edit/", form_values(world, "/scripts/2/edit/") | {"phrase-thanks-en": "Ta."}
    )


def form_values(world, url):
    return form_at(signed_in(world.people.admin), url).values


def waiting_version(world):
    key = ready_version(world.people, thanks="Ta.").key
    return at("attest", key) | at("approve", key) | at("approve_on_conditions", key) | at("refuse", key)


def attested_version(world):
    urls = waiting_version(world)
    attest(of_script(type(world.live).objects.get(number=2)), world.people.compliance)
    return urls


def launched_version(world):
    key = launch(world.people, thanks="Ta.").key
    return at("suspend", key) | at("withdraw", key)


def decision(role, prepare, **terms):
    return Save(
        role, SIGNED | terms | {"reason": "Ours"}, SIGNED | terms | {"reason": "Theirs"}, prepare=prepare
    )


def failing_vendor(world):
    StoredCall.objects.update(outcome="judged typing")


def two_launches(world):
    first = launch(world.people, thanks="Ta.")
    launch(world.people, thanks="Cheers.")
    return at("roll_back", first.key)


def packaged(world):
    agent_version = launch(world.people, thanks="Ta.")
    signed_in(world.people.compliance).post(reverse("package", args=[agent_version.key]), drawn_at=False)
    record_runs(agent_version, by=world.people.auditor)
    return at("record_submission", agent_version.key) | at("sign_audit", agent_version.key)


def paused(world):
    Run.objects.all().delete()
    pause_assistant(by=world.people.admin)
    record_runs(of_script(world.live))


def settled(world):
    for flag in world.visit.flags.all():
        flag.delete()
    set_fhir_server(url="https://ehr.test/fhir", by=world.people.admin)


def corrected(world):
    correct(world.visit, "allergies", "penicillin", world.people.nurse)


def explained(world, cause="A bug."):
    update_incident(
        incident=Incident.objects.get(),
        cause=cause,
        fix="Fixed.",
        fixed_in="",
        owner=None,
        by=world.people.admin,
    )


def acknowledged(world):
    acknowledge_escalation(escalation=Escalation.objects.get(reference=world.reference), by=world.people.desk)


def played(world):
    stored = StoredCall.objects.get(external_id="heard")
    stored.content["heard"]["sounds"] = [{"kind": "typing", "side": "agent", "start": 70, "end": 71}]
    stored.save()
    ago = timezone.now() - timedelta(minutes=5)
    AudioReview.objects.create(
        recording=Recording.objects.get(), listener=world.people.compliance, began_at=ago, audited_at=ago
    )
    return {"call": reverse("call", args=[stored.pk])}


def holiday(world):
    day = clinic_today()
    add_holiday(holiday=Holiday(name="Fair", first_day=day, last_day=day), by=world.people.admin)
    return at("remove_holiday", Holiday.objects.get().pk)


def locked_out(world):
    for _ in range(5):
        signed_in(world.people.desk).post("/account/tokens/new/", {"name": "A", "current": "wrong"})


def with_authenticator(world):
    Authenticator.objects.create(person=world.people.desk, encrypted_key="", last_step=0)


def private_words(world):
    world.visit.answers.filter(question="name").update(private_words="he scares me")


def old_visit(world):
    Escalation.objects.all().delete()
    Hold.objects.all().delete()
    Visit.objects.update(
        ended_at=timezone.now() - timedelta(days=400), on_screen_until=None, awaits_judging=False
    )


def vendors_address(world):
    System.objects.filter(name="Acme").update(target="kind: openai\nurl: http://127.0.0.1:9/v1\n")


def unrecorded_call(world):
    return at("attach_recording", StoredCall.objects.get(external_id="1").pk)


def plain_review(world):
    pk = Review.objects.get(cadence__key="thresholds").pk
    return at("review", pk) | at("hand_over_review", pk)


def renamed_tablet(world):
    signed_in(world.people.admin).post(
        f"/setup/tablets/{world.visit.tablet_id}/", {"name": "Hall", "location": world.visit.location_id}
    )


def previewed(client, url, rows="Name,DOB\nAnn Lee,1980-05-17"):
    return client.post(reverse("upload_schedule"), {"file": file("day.csv", rows.encode())})


def saves(world):
    people, visit, today = world.people, world.visit, clinic_today().isoformat()
    entry = {"answer-date_of_birth": "1980-05-17", "answer-reason": "A cough"}
    mail = {"sender": "desk@clinic.test"}
    hand_in = {"listened": "True", "context": "reached"}
    call = "Agent: Hello.\nTester: This is Testa Probewell."
    checklist = {"answer-0": "yes", "answer-1": "no", "note-1": "Not yet", "answer-2": "yes"}
    checklist["system"] = System.objects.first().pk
    conditions = {"conditions": "One site", "ends_on": today}
    wav = b"RIFF\0\0\0\0WAVEfmt " + bytes(100)
    cases = "- {expect: alerts, say: %s}"
    return {
        # clinic
        "new_token": edit("nurse", "name", current=PASSWORD),
        "revoke_token": Save("nurse", page="account"),
        "edit_clinic": edit("admin", "name"),
        "add_location": edit("admin", "name"),
        "edit_location": edit("admin", "name"),
        "add_holiday": edit("admin", "name", first_day=today),
        "remove_holiday": Save("admin", page="clinic_settings", prepare=holiday),
        "add_person": edit("admin", "username", "ours", "theirs", name="Pat", roles="desk"),
        "edit_person": edit("admin", "name"),
        "invite_again": Save("admin", page="person_access", follows="Invitation"),
        "unlock": Save("admin", page="person_access", prepare=locked_out),
        "sign_person_out": Save("admin", page="person_access", follows="Person"),
        "reset_two_step": Save("admin", page="person_access", prepare=with_authenticator, follows="Person"),
        "add_tablet": edit("admin", "name"),
        "edit_tablet": edit("admin", "name"),
        "pair_again": Save("admin", page="clinic_settings", meanwhile=renamed_tablet),
        "revoke_tablet": Save("admin", page="clinic_settings", meanwhile=renamed_tablet),
        "remove_tablet": Save("admin", page="edit_tablet", meanwhile=renamed_tablet),
        "confirm_access": Save(
            "admin",
            {"tokens": []},
            {},
            prepare=lambda world: not Clinic.objects.update(restored_from=timezone.now()),
        ),
        # intake
        "preview_schedule": Save("desk", {"import": ""}, page=previewed),
        "undo_import": Save("desk", page="schedule"),
        "remove_appointment": Save("desk", page="schedule"),
        "restore_appointment": Save(
            "desk", page="schedule", prepare=lambda world: not Appointment.objects.update(removed=True)
        ),
        "pick_appointment": edit("desk", "appointment", "", Appointment.objects.get().pk),
        "enter_visit": edit("desk", "answer-name", "Ann Ours", "Bo Theirs", **entry),
        "new_draft": Save("admin", page="versions"),
        "copy_version": Save("admin", page="version"),
        "edit_draft": Save("admin", {"note": "Ours"}, {"note": "Theirs"}, prepare=draft),
        "submit_version": Save("admin", page="version", prepare=draft, meanwhile=reword),
        "translate": Save("admin", translation("Ours"), translation("Theirs"), prepare=translating),
        "remove_language": Save("admin", page="languages", prepare=translating, meanwhile=reword),
        "edit_triggers": edit("nurse", "triggers"),
        "missed_emergency": edit(
            "nurse", "paraphrase", "my lips turned blue", "the room keeps spinning", anyway="on"
        ),
        "false_alarm": edit(
            "nurse", "paraphrase", "my lips turned blue", "the room keeps spinning", anyway="on"
        ),
        "retire_case": Save("nurse", {"reason": "Ours"}, {"reason": "Theirs"}, page="try_phrase"),
        # staffdesk
        "acknowledge": Save("desk", {"in_person": "yes"}, by_lock=True),
        "keep_working": Save(
            "desk",
            prepare=lambda world: (
                acknowledged(world) or not Escalation.objects.update(reminder_due=timezone.now())
            ),
            by_lock=True,
            follows="Escalation",
        ),
        "resolve": Save(
            "desk", {"outcome": "helped"}, {"outcome": "left"}, prepare=acknowledged, by_lock=True
        ),
        "mark_called_in": Save("desk", by_lock=True),
        "mark_left": Save("desk", by_lock=True),
        "still_waiting": Save(
            "desk", prepare=lambda world: not mark_called_in(visit=visit, by=people.desk), by_lock=True
        ),
        "drills": Save("desk"),
        "flag": edit("desk", "value", "Ann Ours", "Bo Theirs"),
        "correct_answer": edit("desk", "value", "Ann Ours", "Bo Theirs"),
        "release_words": Save("nurse", {"release": ""}, page="visit", prepare=private_words),
        "undo_correction": Save("desk", page="visit"),
        "chat": Save(
            "desk",
            {"text": "Ours"},
            {"text": "Theirs"},
            prepare=lambda world: not take_over(visit=visit, by=people.desk),
            follows="Visit",
        ),
        "send_to_chart": Save("desk", page="visit", prepare=settled, meanwhile=corrected),
        "mark_entered": Save("desk", page="visit", prepare=settled, meanwhile=corrected),
        "unmark_entered": Save(
            "desk",
            page="visit",
            prepare=lambda world: settled(world) or not mark_entered(visit=visit, by=people.desk),
        ),
        "add_step": edit("admin", "after_seconds", "41", "42"),
        "edit_step": edit("admin", "after_seconds", "41", "42"),
        "add_contact": edit("admin", "name", new_address="a@clinic.test"),
        "edit_contact": edit("admin", "name"),
        "try_contact": Save("admin", page="alerting"),
        "try_mail": Save(
            "admin",
            page="alerting",
            prepare=lambda world: (
                set_mail_server(url="mailto://127.0.0.1:9", by=people.admin)
                or not type(people.admin).objects.update(email="a@clinic.test")
            ),
        ),
        "mail_server": Save("admin", mail | {"host": "ours.test"}, mail | {"host": "theirs.test"}),
        "fhir_server": edit(
            "admin", "record_number_system", "urn:ours", "urn:theirs", url="https://ehr.test"
        ),
        "logoff_time": edit("admin", "minutes", "41", "42"),
        # evals
        "run_now": Save("admin", page="compliance", prepare=lambda world: not Run.objects.all().delete()),
        "run_version": Save("admin", page="gate", prepare=lambda world: not Run.objects.all().delete()),
        "run_agent": Save("admin", page="agent_runs", prepare=vendors_address),
        "cancel_run": Save("admin", page="run"),
        "edit_target": edit(
            "admin",
            "target",
            *(f"kind: openai\nurl: https://{host}.test/v1" for host in ("ours", "theirs")),
        ),
        "edit_run_schedule": edit("admin", "at", "04:41", "04:42", suites="conformance"),
        "confirm_transfer": Save("admin", {"seen": "on"}),
        "start_guided_test": Save("admin"),
        "guided_test": edit("admin", "first_call", call, f"{call} Hello.", **hand_in),
        "add_clinic_cases": edit(
            "nurse", "cases", cases % "ours hurts", cases % "theirs hurts", invented="on"
        ),
        "retire_clinic_case": edit("nurse", "reason"),
        "add_system": edit("admin", "name"),
        "edit_system": edit("admin", "version"),
        "upload_calls": edit("admin", "uploads", file("ours.txt"), file("theirs.txt")),
        "undo_upload": Save("compliance"),
        "upload": Save("admin", {"choice": "0"}, {"choice": "1"}, prepare=asking_upload),
        "forget_answers": Save("admin", page="upload", prepare=answered_upload),
        "edit_feed": edit("admin", "agent_id", key="key-1"),
        "callback": Save("nurse", {"outcome": "reached"}, {"outcome": "none"}),
        "call_parts": Save("compliance", {"other": "log"}, prepare=lone_log),
        "call": Save(
            "compliance", {"IDG-01": "pass", "reason": "Ours"}, {"IDG-01": "fail", "reason": "Theirs"}
        ),
        "attach_recording": Save(
            "admin",
            {"file": file("ours.wav", wav)},
            {"file": file("theirs.wav", wav)},
            prepare=unrecorded_call,
        ),
        "call_sound": Save(
            "compliance",
            {"review": "confirmed", "revision": 1},
            {"review": "dismissed", "revision": 1},
            prepare=played,
            by_lock=True,
        ),
        "call_listened": Save("compliance", prepare=played, by_lock=True),
        "call_agent": Save(
            "compliance", {"label": "channel 1"}, {"label": "channel 2"}, page="call", prepare=played
        ),
        "undo_recording": Save("compliance"),
        # compliance
        "pause": Save("admin", page="compliance"),
        "resume": Save("admin", {"reason": "Ours"}, {"reason": "Theirs"}, prepare=paused),
        "attest": Save("compliance", SIGNED, prepare=waiting_version),
        "approve": decision("admin", attested_version),
        "approve_on_conditions": decision("admin", attested_version, **conditions),
        "refuse": decision("compliance", waiting_version),
        "suspend": decision("compliance", launched_version),
        "withdraw": decision("admin", launched_version),
        "retire_agent": decision("admin", None),
        "bring_back": Save(
            "admin", page="vendor", prepare=lambda world: not vendors().update(retired_at=timezone.now())
        ),
        "vendor": edit("admin", "company"),
        "letter": Save("compliance", prepare=failing_vendor),
        "call_version": edit("compliance", "unlisted", "7", "8", is_earlier="on"),
        "upload_version": edit("compliance", "unlisted", "7", "8", is_earlier="on"),
        "remove_attachment": Save("compliance", page="vendor"),
        "hand_over_review": Save(
            "compliance", {"colleague": people.admin.pk}, {"colleague": people.nurse.pk}, prepare=plain_review
        ),
        "report_call": edit("admin", "title"),
        "comment_on_incident": edit("nurse", "comment-text"),
        "period": Save("compliance", {"file": "1"}, page="evidence"),
        "record_submission": Save("compliance", SIGNED | {"reviewer": "Ours"}, prepare=packaged),
        "sign_audit": Save("auditor", SIGNED, prepare=packaged),
        "roll_back": Save("admin", {"reason": "Ours"}, {"reason": "Theirs"}, prepare=two_launches),
        "approve_red_flags": Save("nurse", SIGNED),
        "review": Save(
            "compliance",
            {"notes": "Ours", **checklist, "attachments": file("ours.txt")},
            {"notes": "Theirs", **checklist},
            prepare=plain_review,
        ),
        "add_cadence": edit("compliance", "name", every="1", unit="week", role="admin", checklist="Look"),
        "edit_cadence": edit("compliance", "name"),
        "subscribe_to_reviews": Save("compliance", follows="CalendarFeed"),
        "report_incident": edit("nurse", "title"),
        "incident": edit("compliance", "cause"),
        "close_incident": Save(
            "compliance", SIGNED, prepare=explained, meanwhile=lambda world: explained(world, "Another.")
        ),
        "incident_case": edit("nurse", "text", "get me somebody", "fetch a colleague", kind="person"),
        "evidence": Save("auditor"),
        "releases": Save("compliance", {"words": digest_of_words("A fault")}),
        "compliance_settings": edit("compliance", "text_days", "441", "442"),
        "remove_uncharted": Save("compliance", prepare=old_visit),
        "place_hold": edit("compliance", "reason", first_day=today),
        "release_hold": Save("compliance", page="compliance_settings"),
    }
