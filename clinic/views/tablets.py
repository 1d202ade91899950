from datetime import timedelta

import segno
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clinic.actions.tablets import (
    issue_pairing_code,
    redeem_pairing_code,
    remove_tablet,
    revoke_tablet,
    update_tablet,
)
from clinic.auth.credentials import digest_of
from clinic.auth.known_browsers import KNOWN_COOKIE, network_of
from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import Role
from clinic.forms.setup import PairingForm, TabletForm
from clinic.models import Location, Tablet
from clinic.web.pages import form_page, refusals_on
from clinic.web.revisions import can_save, note_revision, require_current

TABLET_COOKIE = "waitroom_tablet"


@for_roles(Role.ADMIN)
def add_tablet(request: StaffRequest) -> HttpResponse:
    form = TabletForm(request.POST or None, initial={"location": Location.objects.first()})
    if form.is_valid():
        return _show_code(request, form.instance)
    return form_page(request, form, title="Add a tablet", action="Get a pairing code")


@for_roles(Role.ADMIN)
def edit_tablet(request: StaffRequest, pk: int) -> HttpResponse:
    tablet = get_object_or_404(Tablet, pk=pk)
    if tablet.removed_at:
        messages.warning(request, f"{tablet} has been removed, so it cannot be changed.")
        return redirect("clinic_settings")
    note_revision(request, revision_of(tablet))
    form = TabletForm(request.POST or None, instance=tablet)
    if can_save(request, form):
        update_tablet(tablet=tablet, by=request.user)
        messages.success(request, f"{tablet} is saved.")
        return redirect("clinic_settings")
    return form_page(request, form, "clinic/tablet.html", title="Edit tablet", action="Save", tablet=tablet)


@for_roles(Role.ADMIN)
@require_POST
def pair_again(request: StaffRequest, pk: int) -> HttpResponse:
    return _show_code(request, _as_shown(request, pk))


@for_roles(Role.ADMIN)
@require_POST
def revoke(request: StaffRequest, pk: int) -> HttpResponse:
    tablet = _as_shown(request, pk)
    revoke_tablet(tablet=tablet, by=request.user)
    messages.success(request, f"{tablet} is revoked and disconnected.")
    return redirect("clinic_settings")


@for_roles(Role.ADMIN)
@require_POST
def remove(request: StaffRequest, pk: int) -> HttpResponse:
    tablet = _as_shown(request, pk)
    remove_tablet(tablet=tablet, by=request.user)
    messages.success(request, f"{tablet} is disconnected and removed. Its visits are kept.")
    return redirect("clinic_settings")


def revision_of(*tablets: Tablet) -> dict[str, object]:
    """A button must not cut off a tablet that a colleague has paired or moved since."""
    return {
        f"tablet {t.pk}": digest_of(f"{t.name} {t.location_id} {t.paired_at} {t.removed_at}")[:12]
        for t in tablets
    }


def _as_shown(request: StaffRequest, pk: int) -> Tablet:
    tablet = get_object_or_404(Tablet, pk=pk)
    require_current(request, revision_of(tablet))
    return tablet


def _show_code(request: StaffRequest, tablet: Tablet) -> HttpResponse:
    code = issue_pairing_code(tablet=tablet, by=request.user)
    address = request.build_absolute_uri(reverse("pair"))
    # After the "#", the code stays out of every request line and proxy log.
    qr = segno.make(f"{address}#{code}").svg_data_uri(scale=6, light="white")
    return render(
        request, "clinic/pairing_code.html", {"tablet": tablet, "code": code, "address": address, "qr": qr}
    )


@login_not_required
def pair(request: HttpRequest) -> HttpResponse:
    form = PairingForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            token = redeem_pairing_code(code=form.cleaned_data["code"], network=network_of(request))
            # Patients will hold this device, so no member of staff may stay signed in on it.
            logout(request)
            response = keep_paired(request, redirect("tablet"), token)
            response.delete_cookie(KNOWN_COOKIE)
            return response
    return form_page(request, form, "clinic/pair.html")


def keep_paired(request: HttpRequest, response: HttpResponse, token: str) -> HttpResponse:
    life = timedelta(days=400)  # The longest that browsers allow. Each page load renews it.
    response.set_cookie(TABLET_COOKIE, token, life, httponly=True, samesite="Lax", secure=request.is_secure())
    return response
