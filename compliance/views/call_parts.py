from datetime import timedelta

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clinic.auth.permissions import StaffRequest, for_roles, record_opening
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from compliance.actions.call_parts import join_calls, part_call, parts_to_take, why_not_one_call
from evals.actions.calls import stored_as
from evals.engine.joining import parts_of
from evals.models import StoredCall
from evals.queries import production_calls, vendors

NEARBY = 50


@for_roles(Role.COMPLIANCE)
def parts(request: StaffRequest, pk: int) -> HttpResponse:
    stored = get_object_or_404(StoredCall, pk=pk, run=None, system__in=vendors())
    if part := request.POST.get("part"):
        part_call(call=stored, part=part, by=request.user)
        messages.success(request, f"Its {part} becomes a call of its own. Both are judged again.")
        return redirect("call", pk)
    if request.method == "POST":
        given = request.POST.get("other", "").strip()
        number = given.lower().removeprefix("call").strip(" #")[:18]
        numbered = production_calls(stored.system).filter(pk=number if number.isdecimal() else 0)
        if not (other := stored_as(stored.system, given) or numbered.first()):
            raise Refused(f"{stored.system} has no call with that ID or number.")
        kept = join_calls(one=stored, other=other, by=request.user)
        messages.success(request, "They are now one call, which is judged again.")
        return redirect("call", kept.pk)
    fitting = [other for other in _nearby(stored) if not why_not_one_call(stored, other)][:10]
    for each in (stored, *fitting):
        record_opening(each, by=request.user)
    context = {
        "stored": stored,
        "parts": sorted(parts_of(stored.call), reverse=True),
        "to_take": parts_to_take(stored),
        "others": [(other, sorted(parts_of(other.call), reverse=True)) for other in fitting],
    }
    return render(request, "compliance/call_parts.html", context)


def _nearby(stored: StoredCall) -> list[StoredCall]:
    """In time, or in the order of arrival, since a recording has no date."""
    hour = timedelta(hours=1)
    near = Q(occurred_at__range=(stored.occurred_at - hour, stored.occurred_at + hour))
    calls = production_calls(stored.system).select_related("system")
    found = {*calls.filter(near)[:NEARBY], *calls.filter(pk__range=(stored.pk - NEARBY, stored.pk + NEARBY))}
    return sorted(found, key=lambda other: abs(other.occurred_at - stored.occurred_at))
