"""Writes a version's or a period's evidence package: a zip whose signed manifest lists every other file."""

import json
from collections.abc import Iterable, Iterator
from hashlib import sha256
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import slugify

from clinic.actions.ledger import append_to_ledger
from clinic.auth.permissions import record_download
from clinic.auth.releases import may_read
from clinic.exceptions import Refused
from clinic.models import Clinic, LedgerEntry, Person
from compliance.actions.ledger import chain_vendor_records, check_ledger
from compliance.actions.reports import frozen_pdf, gate_pdf
from compliance.evidence import contents
from compliance.evidence.keys import signing_key
from compliance.evidence.periods import Period, period_html
from compliance.evidence.reports import as_pdf, gate_html
from compliance.gate.agent_versions import AgentVersion
from compliance.gate.criteria import examine_gate
from compliance.models import Attachment, Checkpoint, Letter, Report
from compliance.proof.seals import seal
from compliance.proof.verify import CHECKPOINTS, FORMAT, LEDGER, MANIFEST
from compliance.queries import policy
from evals.models import StoredCall, System

Files = dict[str, Iterable[bytes]]


def write_package(*, agent_version: AgentVersion, file: IO[bytes], by: Person | None = None) -> None:
    system = agent_version.system
    gate = examine_gate(agent_version)
    reports = Report.objects.filter(decision__in=agent_version.decisions)
    reports |= Report.objects.filter(letter__in=agent_version.letters)
    readme = {"agent_version": agent_version, "standing": gate.standing, "clinic": Clinic.objects.get()}
    files: Files = {
        "report.pdf": [gate_pdf(agent_version)],
        **({"today.pdf": [as_pdf(gate_html(gate))]} if gate.standing.needs_decision else {}),
        "README.txt": [render_to_string("compliance/package.txt", readme).encode()],
        "standing.json": [json.dumps(contents.gate_status(gate), cls=DjangoJSONEncoder, indent=1).encode()],
        **_filed(reports),
        **_call_files("", system, agent_version.calls),
        "versions.jsonl": _lines(contents.version_history(system, agent_version.script)),
        **_scripts(agent_version),
        "runs.jsonl": _lines(contents.run_results(agent_version.runs)),
    }
    about = {"system": system.name, "version": agent_version.label, "fingerprint": agent_version.fingerprint}
    facts = {"system": system.slug, "version": agent_version.label}
    _write(file, files, about, _record(agent_version.fingerprint, facts, by))
    record_download(system, f"the evidence package of version {agent_version.label}", by=by)


def write_period_package(*, period: Period, file: IO[bytes], by: Person | None = None) -> None:
    reports = Report.objects.filter(period.during("filed_at"))
    reports |= Report.objects.filter(decision__in=period.decisions)
    reports = reports.filter(system=period.system) if period.system else reports
    attachments = Attachment.objects.filter(review__in=period.reviews)
    attachments |= Attachment.objects.filter(incident__in=period.incidents)
    attachments |= Attachment.objects.filter(system__in=period.agents)
    released = [one for one in attachments.defer("content") if may_read(one.words, None)]
    files: Files = {
        "report.pdf": [as_pdf(period_html(period))],
        "decisions.jsonl": _lines(map(contents.signature_facts, period.decisions)),
        "incidents.jsonl": _lines(map(contents.incident_facts, period.incidents)),
        "reviews.jsonl": _lines(map(contents.review_facts, period.reviews)),
        **_filed(reports),
        **{_attachment_path(one): _content_of(one) for one in released},
    }
    for system in period.agents:
        folder = f"agents/{system.slug}/"
        files |= _call_files(folder, system, period.calls_of(system))
        files[f"{folder}versions.jsonl"] = _lines(contents.version_history(system, None))
        files[f"{folder}runs.jsonl"] = _lines(
            contents.run_results(system.runs.filter(period.during("queued_at")))
        )
    index = {
        "clinic": (clinic := Clinic.objects.get()),
        "period": period,
        "reports": [
            (one, *(path * (path in files) for path in (_report_path(one), _report_path(one, "csv"))))
            for one in reports.defer("html", "pdf").select_related("system").order_by("filed_at")
        ],
        "attachments": [(one, _attachment_path(one)) for one in released],
        "withheld": attachments.count() - len(released),
    }
    with timezone.override(clinic.zone):
        files["index.html"] = [render_to_string("compliance/package_index.html", index).encode()]
    days = {"from": period.first_day.isoformat(), "to": period.last_day.isoformat()}
    about = {"system": str(period.system or "Every agent"), "version": "", "fingerprint": "", "period": days}
    facts = {"system": period.system and period.system.slug, **days}
    _write(file, files, about, _record(f"{days['from']}/{days['to']}", facts, by))
    record_download(clinic, f"the evidence package for {period}", by=by)


def _record(subject: str, facts: dict[str, Any], by: Person | None) -> LedgerEntry:
    """Puts the package into the ledger, and returns the entry at which its own copy is cut."""
    chain_vendor_records()
    append_to_ledger(
        kind="package", subject=subject, facts=facts | {"by": by.name if by else "the command line"}
    )
    check = check_ledger()
    if check.problems:
        raise Refused(f"The ledger failed its check, so no package was made. {' '.join(check.problems[:3])}")
    return LedgerEntry.objects.get(sequence=check.entries)


def _write(file: IO[bytes], files: Files, about: dict[str, Any], head: LedgerEntry) -> None:
    """It holds no lock while it writes, so the site goes on meanwhile."""
    clinic = Clinic.objects.get()
    entries = LedgerEntry.objects.filter(sequence__lte=head.sequence).values("body", "digest")
    checkpoints = Checkpoint.objects.filter(sequence__lte=head.sequence).order_by("sequence")
    files[LEDGER] = _lines(entries.iterator())
    files[CHECKPOINTS] = _lines(json.loads(checkpoint.document) for checkpoint in checkpoints)
    with ZipFile(file, "w", ZIP_DEFLATED) as package:
        manifest = {
            "format": FORMAT,
            "clinic": clinic.name,
            "npi": policy().npi,
            "demo": clinic.is_demo,
            **about,
            "made_at": timezone.now().isoformat(),
            "ledger": {"sequence": head.sequence, "digest": head.digest},
            "files": {name: _add(package, name, chunks) for name, chunks in files.items()},
        }
        package.writestr(MANIFEST, seal("manifest", manifest, signing_key()))


def _filed(reports: QuerySet[Report]) -> Files:
    """Rendered now, so that their hashes are in the ledger before it is cut."""
    readable = [one for one in reports.defer("html", "pdf").order_by("id") if may_read(one.words, None)]
    files: Files = {_report_path(report): [frozen_pdf(report)] for report in readable}
    for letter in Letter.objects.filter(report__in=readable):
        files[_report_path(letter.report, "csv")] = [letter.csv.encode()]
    return files


def _report_path(report: Report, suffix: str = "pdf") -> str:
    return f"reports/{report.pk}-{slugify(report.title.replace('.', '-'))[:60]}.{suffix}"


def _attachment_path(file: Attachment) -> str:
    stem, dot, suffix = file.name.rpartition(".")
    return f"files/{file.pk}-{slugify(stem)[:60]}{dot}{slugify(suffix)[:60]}"


def _content_of(file: Attachment) -> Iterator[bytes]:
    yield from map(bytes, Attachment.objects.filter(pk=file.pk).values_list("content", flat=True))


def _scripts(agent_version: AgentVersion) -> Files:
    scripts = contents.script_versions(agent_version.script) if agent_version.system.is_ours else []
    before = {
        f"scripts/{s.number}-before-upgrade.json": s.signed_content for s in scripts if s.signed_content
    }
    texts = {f"scripts/{script.number}.json": script.content for script in scripts} | before
    return {name: [text.encode()] for name, text in texts.items()}


def _call_files(folder: str, system: System, calls: QuerySet[StoredCall]) -> Files:
    """Both forms of the Tier 1 records come from one reading, and neither is held in memory."""
    clinic = Clinic.objects.get().name

    def both() -> Iterator[bytes]:
        with TemporaryFile() as events:
            for record, occurred_at in contents.tier1_records(system, calls):
                events.writelines(_lines([contents.audit_event(record, occurred_at, system, clinic)]))
                yield from _lines([record])
            # The end of the first file.
            yield b""
            events.seek(0)
            yield from events

    lines = both()
    return {
        f"{folder}tier1.jsonl": iter(lines.__next__, b""),
        f"{folder}tier1.fhir.ndjson": lines,
        f"{folder}transcripts.jsonl": _lines(contents.sampled_transcripts(calls)),
    }


def _lines(rows: Iterable[Any]) -> Iterator[bytes]:
    for row in rows:
        yield json.dumps(row, cls=DjangoJSONEncoder).encode() + b"\n"


def _add(package: ZipFile, name: str, chunks: Iterable[bytes]) -> dict[str, Any]:
    digest = sha256()
    with package.open(name, "w", force_zip64=True) as member:
        for chunk in chunks:
            member.write(chunk)
            digest.update(chunk)
    return {"sha256": digest.hexdigest(), "bytes": package.getinfo(name).file_size}
