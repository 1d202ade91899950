"""The doctor's checks that need no database."""

import ssl
from collections.abc import Iterator
from datetime import timedelta
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.utils import timezone

from clinic.exceptions import Refused
from clinic.web.pdf import render
from language import screen
from language.screen import encoder
from language.screening import ModelUnavailable
from waitroom.monitoring.findings import DoctorFinding, found
from waitroom.monitoring.vitals import free_bytes, redis_problem
from waitroom.processes.bootstrap import first_line
from waitroom.processes.sockets import BadCertificate, read_certificate

RENEWAL_TIME = timedelta(days=21)


def check_machine() -> Iterator[DoctorFinding]:
    for check in (_folder, _leftovers, _redis, _screen, _pdf, _address, _certificate, _site):
        yield from check()


def _folder() -> Iterator[DoctorFinding]:
    folder = settings.DATA_FOLDER
    free = free_bytes() / 1e9
    yield found("disk_full" if free < 0.1 else "disk_low" if free < 2 else "folder", folder=folder, free=free)
    if folder.stat().st_mode & 0o007:
        yield found("folder_open", folder=folder)


def _leftovers() -> Iterator[DoctorFinding]:
    if settings.DATABASE_URL and settings.SQLITE_FILE.exists():
        yield found("sqlite_left_behind", file=settings.SQLITE_FILE)


def _redis() -> Iterator[DoctorFinding]:
    if settings.REDIS_URL:
        cause = redis_problem()
        yield found("redis_down" if cause else "redis", cause=cause.rstrip("."))


def _screen() -> Iterator[DoctorFinding]:
    # Loading would download what is missing, and the doctor only looks.
    if missing := [folder for folder in map(encoder.model_folder, encoder.SOURCES) if not folder.is_dir()]:
        yield found("screen_missing", folder=missing[0].parent)
        return
    try:
        screen.load()
    except ModelUnavailable as error:
        yield found("screen_broken", cause=error)
    else:
        yield found("screen")


def _pdf() -> Iterator[DoctorFinding]:
    try:
        _, missing = render('<html lang="en"><title>Check</title>Check 林 김 ع א अ')
    except Refused as refusal:
        yield found("pdf_broken", cause=refusal)
    else:
        yield found("no_fonts" if missing else "pdf")


def _address() -> Iterator[DoctorFinding]:
    if not (url := settings.SITE_URL):
        yield found("no_url", file=settings.DATA_FOLDER / "settings.env")
    elif not settings.HTTPS_ONLY:
        yield found("plain_http", url=url)
    else:
        try:
            loops = (
                httpx.get(
                    f"{url}/", timeout=10, verify=ssl.create_default_context(), trust_env=False
                ).headers.get("Location")
                == f"{url}/"
            )
        except httpx.TransportError as error:
            yield found("url_unreachable", url=url, cause=first_line(error) or "no answer")
        else:
            yield found("proxy_untrusted" if loops else "https", url=url)


def _certificate() -> Iterator[DoctorFinding]:
    if not settings.TLS_CERTIFICATE:
        return
    try:
        certificate = read_certificate(settings.TLS_CERTIFICATE, settings.TLS_KEY)
    except BadCertificate as bad:
        yield found("certificate_bad", cause=bad)
        return
    left = certificate.expires_at - timezone.now()
    state = "_ended" if left < timedelta(0) else "_ending" if left < RENEWAL_TIME else ""
    yield found(f"certificate{state}", until=certificate.expires_at)
    if (host := urlsplit(settings.SITE_URL).hostname) and not certificate.covers(host):
        yield found("certificate_misnamed", names=", ".join(certificate.names), host=host)


def _site() -> Iterator[DoctorFinding]:
    try:
        address = settings.ADDRESS_FILE.read_text()
        health = httpx.get(f"{address}/healthz", timeout=30, trust_env=False).json()
    except (FileNotFoundError, httpx.TransportError, ValueError):
        yield found("site_stopped")
    else:
        key = {"ok": "site", "starting": "site_starting"}.get(health.get("status"), "site_failing")
        yield found(key, address=address, parts=", ".join(health.get("failing", [])), log=settings.LOG_FILE)
