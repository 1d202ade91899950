"""Looks for any sign that the ledger, or a row that it vouches for, was changed behind the site's back."""

import json
import os
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings

from clinic.models import LedgerEntry
from compliance.evidence.keys import public_key
from compliance.models import Checkpoint, Launch, Letter, Report, Signature
from compliance.proof.seals import BadEvidence, unseal
from compliance.proof.verify import check_chain
from evals.models import Run
from intake.models import ScriptVersion


def checkpoint_folder() -> Path:
    return Path(os.environ.get("WAITROOM_CHECKPOINTS") or settings.DATA_FOLDER / "checkpoints")


def find_tampering(kept_elsewhere: Sequence[bytes] = ()) -> list[str]:
    documents: list[str | bytes] = [
        *Checkpoint.objects.values_list("document", flat=True),
        *(path.read_bytes() for path in checkpoint_folder().glob("checkpoint-*.json")),
        *kept_elsewhere,
    ]
    try:
        check_chain(_entries(), [unseal("checkpoint", document, public_key()) for document in documents])
    except BadEvidence as problem:
        return [str(problem)]
    return [
        *_changed_signatures(),
        *_changed_runs(),
        *_changed_launches(),
        *_changed_reports(),
        *_changed_letters(),
        *_changed_scripts(),
    ]


def _entries() -> Iterator[tuple[str, str]]:
    rows = LedgerEntry.objects.values_list("sequence", "kind", "subject", "body", "digest")
    for sequence, kind, subject, body, digest in rows.iterator():
        yield body, digest
        # The chain covers the body. The other columns are copies from it, by which entries are looked up.
        if [json.loads(body)[key] for key in ("sequence", "kind", "subject")] != [sequence, kind, subject]:
            raise BadEvidence(f"Ledger entry {sequence} was changed, removed or moved.")


def _facts(kind: str) -> dict[int, dict[str, Any]]:
    entries = LedgerEntry.objects.filter(kind=kind).values_list("subject", "body")
    return {int(subject): json.loads(body)["facts"] for subject, body in entries}


def _changed_signatures() -> Iterator[str]:
    earlier = _facts("signature")
    rows = {signature.pk: signature.facts for signature in Signature.objects.select_related("system")}
    # Read again, since someone may have signed in between.
    vouched = _facts("signature")
    for pk in sorted(earlier.keys() | rows.keys()):
        if vouched.get(pk) != rows.get(pk):
            yield f"Signature {pk} is not as the ledger recorded it."


def _changed_runs() -> Iterator[str]:
    vouched = _facts("run")
    rows = {
        run.pk: [run.status, run.fingerprint, {key: row["verdict"] for key, row in run.results}]
        for run in Run.objects.iterator()
    }
    for pk, facts in vouched.items():
        if rows.get(pk) != [facts["status"], facts["fingerprint"], facts["verdicts"]]:
            yield f"Run {pk} is not as the ledger recorded it."


def _changed_launches() -> Iterator[str]:
    earlier = _facts("launch")
    columns = ("pk", "version_label", "fingerprint", "attestation", "approval", "report")
    rows = {pk: rest for pk, *rest in Launch.objects.values_list(*columns)}
    vouched = _facts("launch")
    runs = _facts("run")
    for pk in sorted(earlier.keys() | rows.keys()):
        facts = vouched.get(pk)
        if not facts or rows.get(pk) != [
            facts["version"],
            facts["fingerprint"],
            *facts["signatures"],
            facts["report"],
        ]:
            yield f"Launch {pk} is not as the ledger recorded it."
        elif any(runs.get(run, {}).get("status") != Run.Status.PASSED for run in facts["runs"].values()):
            yield f"Launch {pk} rests on a run whose pass is not in the ledger."


def _changed_scripts() -> Iterator[str]:
    for number, content, digest in ScriptVersion.objects.values_list("number", "content", "digest"):
        if sha256(content.encode()).hexdigest() != digest:
            yield f"Script version {number} is not the text that was hashed."


def _changed_reports() -> Iterator[str]:
    pdfs = _facts("report_pdf")
    for pk, facts in _facts("report").items():
        row = Report.objects.filter(pk=pk).values_list("html", "pdf", "decision").first()
        html, pdf, decision = row or ("", b"", None)
        same_pdf = pk not in pdfs or sha256(pdf or b"").hexdigest() == pdfs[pk]["pdf_sha256"]
        same_html = sha256(html.encode()).hexdigest() == facts["html_sha256"]
        if not (same_html and same_pdf and facts.get("decision", decision) == decision):
            yield f"Report {pk} is not as the ledger recorded it."


def _changed_letters() -> Iterator[str]:
    for pk, facts in _facts("letter").items():
        csv, report = Letter.objects.filter(pk=pk).values_list("csv", "report").first() or ("", None)
        if (sha256(csv.encode()).hexdigest(), report) != (facts["csv_sha256"], facts["report"]):
            yield f"Letter {pk} is not as the ledger recorded it."
