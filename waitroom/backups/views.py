from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from clinic.actions.passwords import confirm_password
from clinic.auth.permissions import StaffRequest, for_roles, record_account_event
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.forms.account import ConfirmForm
from clinic.web.pages import form_page, refusals_on
from clinic.web.revisions import can_save
from waitroom.backups import recovery_key
from waitroom.backups.nightly import KEPT, made_at, nightly_backups
from waitroom.backups.status import backup_status


class CopyForm(forms.Form):
    copy = forms.CharField(
        label="Paste the key from where you saved it",
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )


@for_roles(Role.ADMIN)
def overview(request: StaffRequest) -> HttpResponse:
    folder = settings.BACKUP_FOLDER
    context = {
        "backups": backup_status(),
        "files": [(path.name, made_at(path), path.stat().st_size) for path in reversed(nightly_backups())],
        "folder": folder,
        "kept": KEPT,
        "same_disk": not folder.exists() or folder.stat().st_dev == settings.DATA_FOLDER.stat().st_dev,
    }
    return render(request, "backups/overview.html", context)


@for_roles(Role.ADMIN)
def show_key(request: StaffRequest) -> HttpResponse:
    form = ConfirmForm(request.POST or None)
    is_new = not recovery_key.is_unsaved()
    if can_save(
        request, form, {"Recovery key": f"{recovery_key.public_key()}, {'saved' if is_new else 'not saved'}"}
    ):
        with refusals_on(form):
            confirm_password(person=request.user, password=form.cleaned_data["current"])
            key = recovery_key.secret_to_show(new=is_new)
            record_account_event(request.user, "was shown the recovery key", by=request.user)
            return render(request, "backups/key.html", {"key": key, "form": CopyForm()})
    if is_new:
        lead = (
            "Do this if the key is lost, or has been seen by the wrong person. "
            "The new one opens only backups that are made from now on."
        )
        return form_page(request, form, title="Make a new recovery key", lead=lead, action="Make a new key")
    lead = (
        "Have a password manager open, or a printer ready. "
        "Once you have saved the key, it is never shown again."
    )
    return form_page(request, form, title="Save the recovery key", lead=lead, action="Show the key")


@for_roles(Role.ADMIN)
def confirm_key(request: StaffRequest) -> HttpResponse:
    form = CopyForm(request.POST or None)
    if not recovery_key.is_unsaved():
        messages.info(request, "The recovery key has already been saved.")
        return redirect("backups")
    if form.is_valid():
        with refusals_on(form):
            if not recovery_key.forget_secret(copy=form.cleaned_data["copy"]):
                raise Refused("That is not the key. Check your copy, or have it shown again.")
            record_account_event(request.user, "saved the recovery key", by=request.user)
            messages.success(request, "Your copy is right, and this server no longer holds the key.")
            return redirect("backups")
    return form_page(request, form, "backups/key.html")
