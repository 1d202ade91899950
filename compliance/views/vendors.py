"""A vendor's record, its versions side by side, and the letter to it."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from clinic.auth.permissions import StaffRequest, for_roles, record_download, require
from clinic.auth.roles import OVERSIGHT, Role
from clinic.queries import clinic_today
from clinic.web.body_limits import takes_up_to
from clinic.web.pages import form_page, refusals_on
from clinic.web.revisions import can_save
from compliance.actions.decisions import DECIDERS, bring_back
from compliance.actions.letters import file_letter
from compliance.actions.vendors import change_version, save_vendor_record
from compliance.evidence.letters import LetterDraft, usual_retest
from compliance.forms.vendors import LetterForm, VendorForm
from compliance.gate.agent_versions import every_version, in_use
from compliance.gate.standing import standing_of
from compliance.models import Letter
from compliance.monitoring.faults import Findings, compare, verdict_on
from compliance.monitoring.rates import tallies
from compliance.queries import vendor_record
from compliance.views.shortcuts import agent_version_or_404, csv_response
from evals.actions.systems import MANAGERS
from evals.forms.agents import VersionForm
from evals.models import StoredCall, System, Upload
from evals.models.systems import version_key
from evals.queries import calls_from, vendors
from evals.views.uploads import chosen_version

GROUPS = {"still": "Still fails", "new": "New", "not_retested": "Not retested", "fixed": "Fixed"}


@takes_up_to(megabytes=100)
@for_roles(*OVERSIGHT)
def vendor(request: StaffRequest, slug: str) -> HttpResponse:
    system = get_object_or_404(vendors(), slug=slug)
    if posted := request.method == "POST":
        require(request.user, *MANAGERS)
    sent = [request.POST, request.FILES] if posted else []
    form = VendorForm(*sent, instance=vendor_record(system), by=request.user)
    if can_save(request, form):
        typed = form.cleaned_data
        save_vendor_record(
            record=form.instance,
            locations=typed["locations"],
            documents=typed["attachments"],
            by=request.user,
        )
        form.release_if_ticked()
        messages.success(request, "Saved.")
        return redirect("vendor", slug)
    record = vendor_record(system)
    context = {
        "system": system,
        "record": record,
        "problem": record.agreement_problem(clinic_today()),
        "form": form if request.user.holds(*MANAGERS) else None,
        "attachments": system.attachments.defer("content"),
        "letters": Letter.objects.filter(system=system).defer("csv"),
        "agent_version": in_use(system),
    }
    return render(request, "compliance/vendor.html", context)


@for_roles(*DECIDERS)
@require_POST
def unretire(request: StaffRequest, slug: str) -> HttpResponse:
    bring_back(system=get_object_or_404(vendors(), slug=slug), by=request.user)
    messages.success(request, "It is back, with no approval. Take it through its launch gate.")
    return redirect("system", slug)


@for_roles(*OVERSIGHT)
def versions(request: StaffRequest, slug: str) -> HttpResponse:
    system = get_object_or_404(System, slug=slug)
    every = every_version(system)
    rates = tallies(system)
    context: dict[str, object] = {
        "system": system,
        "versions": [(one, standing_of(one, rates[one.label])) for one in reversed(every)],
    }
    if len(every) > 1:
        by_label = {version_key(one.label): one for one in every}
        after = by_label.get(version_key(request.GET.get("after", "")) or "?", every[-1])
        usual = every[max(every.index(after), 1) - 1 if after != every[0] else 1]
        before = by_label.get(version_key(request.GET.get("before", "")) or "?", usual)
        sides = [Findings(before), Findings(after)]
        found = compare(*sides) if before != after else []
        context |= {
            "before": before,
            "after": after,
            "sides": sides,
            "groups": [
                (key, name, [one for one in found if one.state == key]) for key, name in GROUPS.items()
            ],
            "verdict": verdict_on(found),
        }
    return render(request, "compliance/versions.html", context)


@for_roles(Role.COMPLIANCE)
def call_version(request: StaffRequest, pk: int) -> HttpResponse:
    call = get_object_or_404(StoredCall, pk=pk, run=None, system__in=vendors())
    return _change_version(request, call.system, StoredCall.objects.filter(pk=pk), "call", pk)


@for_roles(Role.COMPLIANCE)
def upload_version(request: StaffRequest, pk: int) -> HttpResponse:
    upload = get_object_or_404(Upload, pk=pk)
    calls = calls_from(upload.together)
    return _change_version(request, upload.system, calls, "upload", pk, upload.together)


def _change_version(
    request: StaffRequest,
    system: System,
    calls: QuerySet[StoredCall],
    page: str,
    pk: int,
    uploads: QuerySet[Upload] | None = None,
) -> HttpResponse:
    now = sorted(calls.order_by().values_list("system_version", flat=True).distinct())
    form = VersionForm(
        request.POST or None, system=system, chosen=now[0] if len(now) == 1 else system.version
    )
    chosen = uploads and uploads[0].version
    if can_save(request, form, {"Counts for version": ", ".join(now or [chosen or ""])}):
        with refusals_on(form):
            label = chosen_version(form, request.user)
            moved = change_version(system=system, calls=calls, uploads=uploads, label=label, by=request.user)
            messages.success(request, f"{moved:,} call{pluralize(moved)} moved to version {label}.")
            return redirect(page, pk)
    count = calls.count()
    title = f"Change the version of {count:,} call{pluralize(count)}"
    lead = "That changes both versions' rates, so the ledger records who did it, and which calls had failed."
    return form_page(request, form, title=title, lead=lead, action="Change the version")


@for_roles(Role.COMPLIANCE)
def letter(request: StaffRequest, key: str) -> HttpResponse:
    agent_version = agent_version_or_404(key)
    if agent_version.script:
        raise Http404
    form = LetterForm(request.POST or None)
    form.fields["retest_on"].initial = usual_retest(agent_version)
    letters = agent_version.letters
    if can_save(request, form, {"Version": agent_version.label, "Letters filed": len(letters)}):
        with refusals_on(form):
            # A box carries the digests of the words beside it, so nothing else is released by mistake.
            ticked = {digest[:64] for box in request.POST.getlist("words") for digest in box.split()}
            file_letter(agent_version=agent_version, **form.cleaned_data, release=ticked, by=request.user)
            messages.success(request, "The letter is filed. Download it, and send it to the vendor.")
            return redirect("letter", agent_version.lasting_key)
    draft = LetterDraft(agent_version)
    context = {
        "agent_version": agent_version,
        "system": agent_version.system,
        "record": vendor_record(agent_version.system),
        "draft": draft,
        "id_digests": " ".join(one.digests for one in draft.unreleased_ids),
        "ticked": request.POST.getlist("words"),
        "letters": letters,
    }
    return form_page(request, form, "compliance/letter.html", **context)


@for_roles(*OVERSIGHT)
def letter_rows(request: StaffRequest, pk: int) -> HttpResponse:
    filed = get_object_or_404(Letter, pk=pk)
    record_download(filed, "its CSV", by=request.user)
    return csv_response(filed.csv, f"letter-{pk}-{filed.system.slug}")
