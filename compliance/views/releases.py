from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clinic.actions.releases import release_words, withdraw_words
from clinic.auth.permissions import StaffRequest, for_roles, record_opening
from clinic.auth.releases import released_among
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from compliance.actions.reports import file_complete_copies
from compliance.presenters.releases import agents_sentences, sentences_in, typed_words
from evals.models import StoredCall
from evals.queries import vendors


@for_roles(Role.COMPLIANCE)
def releases(request: StaffRequest) -> HttpResponse:
    """A box carries the digest of the words beside it, so no later wording can be released by mistake."""
    if number := request.GET.get("call", ""):
        call = get_object_or_404(
            StoredCall, pk=number[:18] if number.isdecimal() else 0, system__in=vendors()
        )
        record_opening(call, by=request.user)
        found = list(sentences_in(call))
    else:
        found = list(agents_sentences() if "agents" in request.GET else typed_words())
    every = {words.digest: words for words in reversed(found) if words.text.strip()}
    listed = [words for words in found if every.get(words.digest) is words]
    withdrawing = "released" in request.GET
    if request.method == "POST":
        if not (ticked := every.keys() & request.POST.getlist("words")):
            raise Refused("Nothing was done. No box was ticked, or those words have changed since.")
        (withdraw_words if withdrawing else release_words)(digests=ticked, by=request.user)
        file_complete_copies()
        messages.success(request, f"{'Withdrawn' if withdrawing else 'Released'}: {len(ticked)}.")
        return redirect(request.get_full_path())
    released = released_among(words.text for words in listed)
    shown = [words for words in listed if (words.text in released) == withdrawing]
    page = Paginator(shown, 50).get_page(request.GET.get("page"))
    return render(request, "compliance/releases.html", {"page": page, "withdrawing": withdrawing})
