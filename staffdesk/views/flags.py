from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from clinic.auth.permissions import StaffRequest, for_roles, record_opening
from clinic.auth.roles import FRONT_DESK
from clinic.exceptions import Refused
from clinic.web.pages import page_of, refusals_on
from clinic.web.revisions import is_current
from intake.actions.flag_questions import ASKED_IN_PRIVATE, ask_patient, can_ask_on_tablet
from intake.actions.flags import accept_flag, may_settle
from intake.forms.answers import CorrectionForm
from intake.models import Flag
from intake.queries import flags_for
from staffdesk.views.visits import report_correction

MOST_HISTORY = 1000


@for_roles(*FRONT_DESK)
def queue(request: StaffRequest) -> HttpResponse:
    waiting = flags_for(request.user).filter(settled_at=None).select_related("visit__tablet", "asked_by")
    refreshing = request.headers.get("HX-Request")
    template = "staffdesk/flag_queue.html" if refreshing else "staffdesk/flags.html"
    return render(request, template, {"page": page_of(request, waiting), "refreshing": refreshing})


@for_roles(*FRONT_DESK)
def history(request: StaffRequest) -> HttpResponse:
    settled = flags_for(request.user).exclude(settled_at=None).select_related("visit", "settled_by")
    page = page_of(request, settled.order_by("-settled_at")[:MOST_HISTORY])
    return render(request, "staffdesk/flag_history.html", {"page": page, "most": MOST_HISTORY})


@for_roles(*FRONT_DESK)
def settle(request: StaffRequest, pk: int) -> HttpResponse:
    flag = flags_for(request.user).filter(pk=pk).first()
    if request.headers.get("HX-Request"):
        return _await_reply(request, flag)
    if not flag:
        raise Refused("That flag is gone. The patient may have changed their answer.")
    if "ask" in request.POST:
        ask_patient(flag=flag, by=request.user)
        return redirect("flag", pk)
    visit = flag.visit
    form = CorrectionForm(request.POST or None, visit=visit, key=flag.question)
    takes_value = form.question.role != "questions_for_staff"
    is_fresh = is_current(request, form)
    if "accept" in request.POST or (is_fresh and form.is_valid() and form.changes_nothing):
        if not is_fresh and not flag.settled_at:
            raise Refused("This answer changed after you opened it. Read it again before you accept it.")
        accept_flag(flag=flag, by=request.user)
        messages.success(request, f"{flag.label} is accepted as it stands.")
        return redirect("flags")
    if flag.settled_by not in (None, request.user) and request.POST:
        form.add_error(None, f"{flag.settled_by} has already dealt with this flag.")
    elif form.is_valid():
        with refusals_on(form):
            report_correction(request, form, form.save(by=request.user, flag=flag))
            return redirect("flags")
    record_opening(visit, by=request.user)
    answers = {answer.role: answer for answer in visit.answers.all()}
    context = {
        "flag": flag,
        "form": form if takes_value else None,
        "answer": visit.answers.filter(question=flag.question).first(),
        "may_settle": may_settle(flag, request.user),
        "on_tablet": can_ask_on_tablet(flag),
        "in_private": flag.private or flag.reason in ASKED_IN_PRIVATE,
        "phone": answers.get("phone"),
        "allergies": answers.get("allergies") if flag.reason == "medicine_is_allergy" else None,
    }
    return render(request, "staffdesk/flag.html", context)


def _await_reply(request: StaffRequest, flag: Flag | None) -> HttpResponse:
    if flag and flag.awaits_reply:
        return HttpResponse(status=204)
    if flag:
        record_opening(flag.visit, by=request.user)
    return render(request, "staffdesk/flag_asked.html", {"flag": flag})
