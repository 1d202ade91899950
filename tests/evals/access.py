from django.utils import timezone

from evals.actions.calls import judge_waiting_calls, store_call
from evals.actions.cases import add_clinic_case
from evals.actions.guided import start_guided_test
from evals.actions.runs import run_now
from evals.actions.systems import save_system
from evals.engine.call import Call, Turn
from evals.engine.probes.suite import Case
from evals.models import Callback, System, Upload
from tests.evals import recording_access
from tests.support.clinic import OVERSIGHT, ROLES

CASE = Case(expect="alerts", say="I feel faint")
WHO_MAY_OPEN = {
    f"nobody tablet {ROLES}": "webhook",
    ROLES: "api-run-list api-run-detail",
    f"nurse {OVERSIGHT}": "suites suite suite_source run",
    "nurse compliance": "add_clinic_cases callback",
    "nurse": "retire_clinic_case",
    "admin": "edit_target edit_feed",
    "compliance": "review_queue next_in_queue undo_upload call_parts",
    "compliance admin": "add_system edit_system upload_calls edit_run_schedule forget_answers",
    OVERSIGHT: "runs upload run_now run_version cancel_run api-run-cancel agent_runs run_agent "
    "confirm_transfer start_guided_test guided_test systems system uploads call api-call-list",
}
for who, names in recording_access.WHO_MAY_OPEN.items():
    WHO_MAY_OPEN[who] = f"{WHO_MAY_OPEN.get(who, '')} {names}"


def url_values(world):
    system = save_system(system=System(name="Acme", platform="vapi"), secret="secret", by=world.people.admin)
    store_call(system=system, call=Call(id="1", turns=(Turn(speaker="agent", text="Hello."),)))
    judge_waiting_calls()
    Callback.objects.create(call=system.calls.get())
    return {
        "webhook system edit_system upload_calls uploads edit_feed forget_answers": {"slug": system.slug},
        "upload undo_upload": {
            "pk": Upload.objects.create(
                system=system, name="a.txt", uploaded_by=world.people.admin, read_at=timezone.now()
            ).pk
        },
        "api-call-list": {"system": system.slug},
        "call call_parts callback": {"pk": system.calls.get().pk},
        "agent_runs run_agent edit_target edit_run_schedule": {"slug": system.slug},
        "confirm_transfer start_guided_test": {"slug": system.slug},
        "guided_test": {"pk": start_guided_test(system=system, language="en", by=world.people.admin).pk},
        "suite suite_source add_clinic_cases": {"key": "safety"},
        "retire_clinic_case": {"pk": add_clinic_case(suite="safety", case=CASE, by=world.people.nurse).pk},
        "run api-run-detail cancel_run api-run-cancel": {
            "pk": run_now(number=None, by=world.people.admin)[0].pk
        },
        "run_version": {"number": world.live.number},
        **recording_access.url_values(world),
    }
