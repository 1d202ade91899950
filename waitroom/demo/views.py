from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from clinic.actions.tablets import add_paired_tablet
from clinic.auth.roles import Role
from clinic.models import Clinic, Location, Person, Tablet
from clinic.queries import tablet_with_token
from clinic.views.tablets import TABLET_COOKIE, keep_paired
from waitroom.views import first_page


@login_not_required
@require_POST
def enter_demo(request: HttpRequest, role: str) -> HttpResponse:
    if not (
        settings.DEMO and Clinic.objects.filter(is_demo=True).exists() and role in ("patient", *Role.values)
    ):
        raise Http404
    if role == "patient":
        return _open_tablet(request)
    person = get_object_or_404(Person, username=role, is_active=True)
    login(request, person)
    return first_page(person)


def _open_tablet(request: HttpRequest) -> HttpResponse:
    token = request.COOKIES.get(TABLET_COOKIE, "")
    if not tablet_with_token(token):
        name = f"Waiting room {Tablet.objects.count() + 1}"
        token = add_paired_tablet(name=name, location=Location.objects.earliest("id"))
    return keep_paired(request, redirect("tablet"), token)
