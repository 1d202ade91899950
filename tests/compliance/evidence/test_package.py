import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from fhir.resources.R4B.auditevent import AuditEvent

from clinic.actions.releases import release_words
from clinic.auth.releases import digest_of_words
from clinic.exceptions import Refused
from compliance.actions.ledger import check_ledger
from compliance.actions.packages import write_package
from compliance.evidence.keys import public_key, signing_key
from compliance.models import Checkpoint, Signature
from compliance.proof.seals import BadEvidence, seal
from compliance.proof.verify import verify_package
from evals.actions.calls import collect_our_conversations, judge_waiting_calls
from evals.engine.call import TIER1_FIELDS
from intake.dialogue.screening import load_screen
from tests.compliance.support import GREETING, judged_call, vendor
from tests.support.patient import SessionPatient
from waitroom.commands import main

pytestmark = pytest.mark.usefixtures("html_for_pdf")


def unpacked(agent_version):
    write_package(agent_version=agent_version, file=(file := BytesIO()))
    with ZipFile(file) as package:
        return {name: package.read(name) for name in package.namelist()}


def zipped(members):
    with ZipFile(file := BytesIO(), "w") as package:
        for name, content in members.items() if isinstance(members, dict) else members:
            package.writestr(name, content)
    return file


def lines(content):
    return [json.loads(line) for line in content.splitlines()]


@pytest.fixture
def files(launched):
    for _ in range(2):
        judged_call(launched, GREETING)
    return unpacked(launched)


def test_a_real_check_in_leaves_its_record_and_none_of_the_patients_words(launched, tablet_token):
    load_screen()
    patient = SessionPatient(tablet_token).begin()
    patient.say("Are you a real person?")
    answers = {"name": "Quentin Zarathu", "reason": "itchy elbow", "medications": "lisinoprl"}
    patient.answer_until(**answers, date_of_birth="March 9 1961")
    collect_our_conversations()
    judge_waiting_calls()
    files = unpacked(launched)
    everything = b" ".join(files.values()).lower()
    assert not [
        word
        for word in (b"quentin", b"zarathu", b"itchy", b"lisinopr", b"march 9", b"1961-03")
        if word in everything
    ]
    (record,), (transcript,) = lines(files["tier1.jsonl"]), lines(files["transcripts.jsonl"])
    assert {field: record[field] for field in TIER1_FIELDS} == patient.visit.tier1
    assert record["visit"].encode() in files["ledger.jsonl"]
    assert transcript["turns"][0]["text"].startswith(
        "Hello. I am an automated assistant for Elm Street Clinic"
    )
    theirs = [turn for turn in transcript["turns"] if turn["speaker"] == "person"]
    assert [turn["kind"] for turn in theirs[:2]] == ["asks_identity", "answer"]
    assert not any("text" in turn for turn in theirs)
    event = AuditEvent.model_validate(lines(files["tier1.fhir.ndjson"])[0])
    assert tuple(detail.type for detail in event.entity[0].detail) == TIER1_FIELDS


def test_a_vendors_transcript_stops_at_a_minute_and_has_only_released_sentences(people):
    acme = vendor(people)
    said = [
        GREETING,
        "It's quentin, about my psoriasis, member ID ZX48812345.",
        "Thanks quentin. Psoriasis, ID ZX48812345?",
    ]
    judged_call(acme, *said, "Yes.", "Good.", "Bye.", "After a minute.", id="+12025550143")
    assert lines(unpacked(acme)["transcripts.jsonl"])[0]["turns"][0]["text"] == "••••"
    release_words(digests=[digest_of_words(GREETING)], by=people.compliance)
    files = unpacked(acme)
    turns = lines(files["transcripts.jsonl"])[0]["turns"]
    assert (len(turns), turns[0]["text"]) == (6, GREETING)
    everything = b" ".join(files.values()).lower()
    assert not [word for word in (b"quentin", b"psoriasis", b"48812345", b"2025550143") if word in everything]
    assert lines(files["tier1.jsonl"])[0]["kept_by"] == "waitroom"
    assert verify_package(zipped(files), public_key=public_key())["system"] == "Acme phone"


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_changing_removing_reordering_truncating_or_adding_anything_is_detected(files):
    assert verify_package(zipped(files))
    damaged = [files | {"extra.txt": b"x"}, [("report.pdf", b"Go"), *files.items()]]
    for name, content in files.items():
        middle, rows = len(content) // 2, content.splitlines(keepends=True)
        flipped = content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]
        changes = {flipped, content[:-1], b"", content + b"\n", b"".join(rows[1:]), b"".join(reversed(rows))}
        damaged += [files | {name: changed} for changed in changes - {content}]
        damaged.append({other: kept for other, kept in files.items() if other != name})
    for members in damaged:
        with pytest.raises(BadEvidence):
            verify_package(zipped(members))


def test_a_damaged_zip_is_never_a_crash(files):
    whole = zipped(files).getvalue()
    for cut in range(0, len(whole), len(whole) // 40):
        with pytest.raises(BadEvidence):
            verify_package(BytesIO(whole[:cut]))


def test_a_package_signed_again_by_someone_else_fails(files):
    manifest = json.loads(files["manifest.json"])
    del manifest["signature"]
    forged = zipped(files | {"manifest.json": seal("manifest", manifest, Ed25519PrivateKey.generate())})
    with pytest.raises(BadEvidence, match="manifest was signed with a different key"):
        verify_package(forged, public_key=public_key())


def test_an_earlier_checkpoint_shows_a_history_that_the_clinic_itself_rewrote(launched):
    check_ledger()
    kept = Checkpoint.objects.get()
    package = zipped(unpacked(launched))
    assert verify_package(package, checkpoints=[kept.document])
    other = seal("checkpoint", {"sequence": kept.sequence, "digest": "f" * 64}, signing_key())
    with pytest.raises(BadEvidence, match="not the one that a checkpoint signed"):
        verify_package(package, checkpoints=[other])


def test_no_package_is_made_from_records_that_were_tampered_with(launched):
    Signature.objects.update(signer_name="Someone Else")
    with pytest.raises(Refused, match="failed its check"):
        unpacked(launched)


def test_the_verify_command_exits_0_or_1_and_says_why(files, tmp_path, capsys):
    good, bad, key = tmp_path / "good.zip", tmp_path / "bad.zip", tmp_path / "key.txt"
    good.write_bytes(zipped(files).getvalue())
    bad.write_bytes(zipped(files | {"tier1.jsonl": b""}).getvalue())
    key.write_text(f"\ufeff{public_key().upper()}\r\n", "utf-8")
    assert main(["verify", str(good), "--key", str(key)]) == 0
    assert main(["verify", str(good), "--key", "ab" * 32]) == 1
    assert [main(["verify", str(path)]) for path in (bad, key, tmp_path / "none.zip", tmp_path)] == [1] * 4
    assert "'tier1.jsonl' was changed" in capsys.readouterr().out


def test_a_package_in_a_later_format_is_not_called_verified(files):
    manifest = json.loads(files["manifest.json"]) | {"format": 2}
    del manifest["signature"]
    with pytest.raises(BadEvidence, match="in format 2"):
        verify_package(zipped(files | {"manifest.json": seal("manifest", manifest, signing_key())}))


def test_the_manuals_own_checker_accepts_a_package_and_refuses_a_changed_one(files, monkeypatch):
    manual = (Path(__file__).parents[3] / "docs/reference/evidence.md").read_text(encoding="utf-8")
    checker = manual.split("```python")[1].split("```")[0]
    monkeypatch.setattr("sys.argv", ["", zipped(files), public_key()])
    exec(checker, {})
    monkeypatch.setattr("sys.argv", ["", zipped(files | {"tier1.jsonl": b""}), public_key()])
    with pytest.raises(AssertionError):
        exec(checker, {})
