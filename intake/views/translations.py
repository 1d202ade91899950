"""Adding a language to a draft: a PO file goes out to a translator, and comes back with a reviewer's name."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.web.pages import refusals_on
from clinic.web.revisions import can_save, note_revision, require_current
from intake.actions.scripts import save_draft
from intake.dialogue.languages import BUILT_IN, addable_languages
from intake.dialogue.translation import export_po, without_language
from intake.forms.translations import LanguageForm, TranslationForm
from intake.models import ScriptVersion


@for_roles(Role.ADMIN)
def languages(request: StaffRequest, number: int) -> HttpResponse:
    version = get_object_or_404(ScriptVersion, number=number)
    form = LanguageForm(request.GET or None, script=version.script)
    if form.is_valid():
        return redirect("translate", number, form.cleaned_data["code"])
    note_revision(request, {"the script": version.digest})
    return render(request, "intake/languages.html", {"version": version, "form": form})


@for_roles(Role.ADMIN)
def translate(request: StaffRequest, number: int, code: str) -> HttpResponse:
    version = get_object_or_404(ScriptVersion, number=number)
    name = _name_of(code)
    form = TranslationForm(request.POST or None, request.FILES or None, script=version.script, code=code)
    # The file itself is checked against the English as it now stands.
    last = version.script.reviewed_by.get(code, "")
    if can_save(request, form, {"Reviewed by": last, "The draft's hash": version.digest[:12]}):
        with refusals_on(form):
            save_draft(version=version, script=form.translated, note=version.note, by=request.user)
            messages.success(request, f"{name} is in the draft. Preview it before you submit it.")
            return redirect("version", number)
    return render(
        request, "intake/translate.html", {"version": version, "form": form, "code": code, "name": name}
    )


@for_roles(Role.ADMIN)
def download(request: StaffRequest, number: int, code: str) -> HttpResponse:
    version = get_object_or_404(ScriptVersion, number=number)
    _name_of(code)
    headers = {"Content-Disposition": f'attachment; filename="script-{number}-{code}.po"'}
    return HttpResponse(
        export_po(version.script, code), "text/x-gettext-translation; charset=utf-8", headers=headers
    )


@for_roles(Role.ADMIN)
@require_POST
def remove(request: StaffRequest, number: int, code: str) -> HttpResponse:
    draft = get_object_or_404(ScriptVersion, number=number)
    name = _name_of(code)
    require_current(request, {"the script": draft.digest})
    if code in BUILT_IN:
        raise Refused(f"{name} cannot be removed, since the launch tests are run in it.")
    save_draft(version=draft, script=without_language(draft.script, code), note=draft.note, by=request.user)
    messages.success(request, f"{name} is out of this draft. Importing its file brings it back.")
    return redirect("languages", number)


def _name_of(code: str) -> str:
    if code not in addable_languages():
        raise Http404
    return addable_languages()[code]
