from django.http import HttpResponse
from django.shortcuts import redirect, render

from clinic.actions.notices import dismiss_notices
from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import EVERYONE
from clinic.web.pages import page_of


@for_roles(*EVERYONE)
def notices(request: StaffRequest) -> HttpResponse:
    """Lists a person's notices, or for htmx only the frame's few. A post dismisses one, or all."""
    if request.method == "POST":
        which = request.POST.get("dismiss", "")
        if which == "all" or (which.isdecimal() and len(which) < 18):
            dismiss_notices(by=request.user, only=None if which == "all" else int(which))
    if request.headers.get("HX-Request"):
        return render(request, "staffdesk/frame/notices.html")
    if request.method == "POST":
        return redirect("notices")
    return render(request, "staffdesk/notices.html", {"page": page_of(request, request.user.notices.all())})
