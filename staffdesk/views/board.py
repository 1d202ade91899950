from django.http import HttpResponse
from django.shortcuts import render

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import FRONT_DESK
from intake.queries import current_pause, live_version
from staffdesk.presenters import board
from staffdesk.presenters.statistics import desk_figures

MOST_ROWS = {"checking_in": 30, "waiting": 200, "not_in_chart": 30}


@for_roles(*FRONT_DESK)
def desk(request: StaffRequest) -> HttpResponse:
    lists = {
        "checking_in": board.checking_in(request.user),
        "waiting": board.waiting(request.user),
        "not_in_chart": board.not_in_chart(request.user),
    }
    context = {
        name: {"rows": board.rows_of(request.user, visits[: MOST_ROWS[name]]), "count": visits.count()}
        for name, visits in lists.items()
    }
    context["just_gone"] = {
        "rows": board.just_gone(request.user).select_related("handover").defer("state")[:3]
    }
    # A refresh draws the lists alone, so that it cannot use up a message meant for another page.
    template = "staffdesk/board.html" if request.headers.get("HX-Request") else "staffdesk/desk.html"
    return render(request, template, {**context, "live": live_version(), "paused": current_pause()})


@for_roles(*FRONT_DESK)
def figures(request: StaffRequest) -> HttpResponse:
    return render(request, "staffdesk/figures.html", desk_figures(request.user))
