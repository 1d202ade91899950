from collections.abc import Callable
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO

from django.http import FileResponse, Http404, HttpResponse

from compliance.gate.agent_versions import AgentVersion, find_agent_version


def agent_version_or_404(key: str) -> AgentVersion:
    if agent_version := find_agent_version(key):
        return agent_version
    raise Http404


def pdf_response(content: bytes, name: str) -> FileResponse:
    return FileResponse(BytesIO(content), filename=f"{name}.pdf", content_type="application/pdf")


def csv_response(text: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return HttpResponse(text, content_type="text/csv; charset=utf-8", headers=headers)


def zip_response(write: Callable[[IO[bytes]], None], name: str) -> FileResponse:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        write(file)
    except Exception:
        file.close()
        raise
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{name}.zip")
