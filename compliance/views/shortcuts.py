from io import BytesIO

from django.http import FileResponse, Http404

from compliance.gate.agent_versions import AgentVersion, find_agent_version


def agent_version_or_404(key: str) -> AgentVersion:
    if agent_version := find_agent_version(key):
        return agent_version
    raise Http404


def pdf_response(content: bytes, name: str) -> FileResponse:
    return FileResponse(BytesIO(content), filename=f"{name}.pdf", content_type="application/pdf")
