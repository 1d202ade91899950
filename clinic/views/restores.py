from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.formats import date_format

from clinic.actions.restores import confirm_access
from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import Role
from clinic.models import ApiToken, Clinic, Person, Tablet
from clinic.web.pages import form_page, refusals_on


class AccessForm(forms.Form):
    def __init__(self, data: Any, *, admin: Person) -> None:
        super().__init__(data)
        for name, label, rows, describe in (
            (
                "people",
                "People who still work here",
                Person.objects.filter(is_active=True).exclude(pk=admin.pk),
                lambda one: f"{one} ({one.username}): {one.role_names}",
            ),
            (
                "tablets",
                "Tablets that you still have",
                Tablet.objects.exclude(token_digest=""),
                lambda one: f"{one}, at {one.location}",
            ),
            (
                "tokens",
                "API tokens that are still in use, and still secret",
                ApiToken.objects.all(),
                lambda one: f"{one.name}, of {one.person}",
            ),
        ):
            field = forms.ModelMultipleChoiceField(
                rows, label=label, required=False, initial=rows, widget=forms.CheckboxSelectMultiple
            )
            field.label_from_instance = describe  # type: ignore[method-assign]
            field.help_text = "" if rows else "There are none."
            self.fields[name] = field


@for_roles(Role.ADMIN)
def confirm(request: StaffRequest) -> HttpResponse:
    made_at = Clinic.objects.get().restored_from
    form = AccessForm(request.POST or None, admin=request.user)
    if not made_at:
        messages.info(request, "Access has been confirmed. Make any further changes here.")
        return redirect("clinic_settings")
    if form.is_valid():
        with refusals_on(form):
            confirm_access(**form.cleaned_data, by=request.user)
            messages.success(
                request, "The site is open again. Make again any change of roles that came after the backup."
            )
            return redirect("clinic_settings")
    lead = (
        f"This site was restored to how it was on "
        f"{date_format(timezone.localtime(made_at), 'DATETIME_FORMAT')}, "
        "passwords included. Untick whatever has lost its access since then. "
        "Until you confirm, nobody else can sign "
        "in, and tablets offer only their help buttons."
    )
    return form_page(
        request, form, title="Confirm who still has access", lead=lead, action="Confirm, and open the site"
    )
