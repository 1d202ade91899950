"""Writes the evidence package: a zip whose signed manifest lists every other file."""

import json
from collections.abc import Iterable, Iterator
from hashlib import sha256
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.template.loader import render_to_string
from django.utils import timezone

from clinic.actions.ledger import append_to_ledger
from clinic.exceptions import Refused
from clinic.models import Clinic, LedgerEntry, Person
from compliance.actions.ledger import chain_vendor_records, check_ledger
from compliance.actions.reports import gate_pdf
from compliance.evidence import contents
from compliance.evidence.keys import signing_key
from compliance.gate.agent_versions import AgentVersion
from compliance.models import Checkpoint
from compliance.proof.seals import seal
from compliance.proof.verify import CHECKPOINTS, FORMAT, LEDGER, MANIFEST
from compliance.queries import policy


def write_package(*, agent_version: AgentVersion, file: IO[bytes], by: Person | None = None) -> None:
    """It holds no lock while it writes, so the site goes on meanwhile. The ledger is cut at one entry."""
    clinic = Clinic.objects.get()
    report = gate_pdf(agent_version)
    chain_vendor_records()
    facts = {
        "system": agent_version.system.slug,
        "version": agent_version.label,
        "by": by.name if by else "the command line",
    }
    append_to_ledger(kind="package", subject=agent_version.fingerprint, facts=facts)
    check = check_ledger()
    if check.problems:
        raise Refused(f"The ledger failed its check, so no package was made. {' '.join(check.problems[:3])}")
    head = LedgerEntry.objects.get(sequence=check.entries)
    with ZipFile(file, "w", ZIP_DEFLATED) as package, TemporaryFile() as events:
        contents = {"report.pdf": [report], **_contents(agent_version, clinic, head, events)}
        files = {name: _add(package, name, chunks) for name, chunks in contents.items()}
        manifest = {
            "format": FORMAT,
            "clinic": clinic.name,
            "npi": policy().npi,
            "demo": clinic.is_demo,
            "system": agent_version.system.name,
            "version": agent_version.label,
            "fingerprint": agent_version.fingerprint,
            "made_at": timezone.now().isoformat(),
            "ledger": {"sequence": head.sequence, "digest": head.digest},
            "files": files,
        }
        package.writestr(MANIFEST, seal("manifest", manifest, signing_key()))


def _contents(
    agent_version: AgentVersion, clinic: Clinic, head: LedgerEntry, events: IO[bytes]
) -> dict[str, Iterable[bytes]]:
    entries = LedgerEntry.objects.filter(sequence__lte=head.sequence).values("body", "digest")
    checkpoints = Checkpoint.objects.filter(sequence__lte=head.sequence).order_by("sequence")
    return {
        "README.txt": [
            render_to_string(
                "compliance/package.txt", {"agent_version": agent_version, "clinic": clinic}
            ).encode()
        ],
        "standing.json": [
            json.dumps(contents.gate_status(agent_version), cls=DjangoJSONEncoder, indent=1).encode()
        ],
        "tier1.jsonl": _tier1_lines(agent_version, clinic, events),
        "tier1.fhir.ndjson": events,
        "transcripts.jsonl": _lines(contents.sampled_transcripts(agent_version)),
        "versions.jsonl": _lines(contents.version_history(agent_version)),
        **{f"scripts/{s.number}.json": [s.content.encode()] for s in contents.script_versions(agent_version)},
        **{
            f"scripts/{s.number}-before-upgrade.json": [s.signed_content.encode()]
            for s in contents.script_versions(agent_version)
            if s.signed_content
        },
        "runs.jsonl": _lines(contents.run_results(agent_version)),
        LEDGER: _lines(entries.iterator()),
        CHECKPOINTS: _lines(json.loads(checkpoint.document) for checkpoint in checkpoints),
    }


def _tier1_lines(agent_version: AgentVersion, clinic: Clinic, events: IO[bytes]) -> Iterator[bytes]:
    """Fills `events` as it goes, so that both forms come from one reading and neither is held in memory."""
    for record, occurred_at in contents.tier1_records(agent_version):
        events.writelines(_lines([contents.audit_event(record, occurred_at, agent_version, clinic.name)]))
        yield from _lines([record])
    events.seek(0)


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
