from io import BytesIO

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from clinic.auth.permissions import StaffRequest, for_roles, record_opening
from clinic.auth.releases import may_read
from clinic.auth.roles import OVERSIGHT, Role
from compliance.actions.attachments import remove_attachment
from compliance.models import Attachment


@for_roles(*OVERSIGHT, Role.NURSE)
def download(request: StaffRequest, pk: int) -> HttpResponseBase:
    file = get_object_or_404(Attachment, pk=pk)
    if not may_read(file.words, request.user):
        raise PermissionDenied("A compliance officer has not released this file.")
    record_opening(file, by=request.user)
    # Always a download, so that an attached page never runs as this site.
    return FileResponse(
        BytesIO(file.content), as_attachment=True, filename=file.name, content_type="application/octet-stream"
    )


@for_roles(Role.COMPLIANCE)
@require_POST
def remove(request: StaffRequest, pk: int) -> HttpResponse:
    file = get_object_or_404(Attachment.objects.defer("content"), pk=pk)
    remove_attachment(file=file, by=request.user)
    messages.success(request, "The file is removed.")
    return redirect("vendor", file.system.slug) if file.system else redirect("incident", file.incident_id)
