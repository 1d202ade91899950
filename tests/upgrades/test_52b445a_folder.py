"""The first release's data folder and evidence package. 52b445a/make_folder.txt says what is in them."""

import json
import shutil
from pathlib import Path
from zipfile import ZipFile

from tests.support.browser import pdf_text
from tests.support.server import Site

MADE = Path(__file__).parent / "52b445a"
LOOK = """
import json
from datetime import date, time
from zipfile import ZipFile
from django.test import Client
from clinic.models import Person
from compliance.models import Report
from compliance.evidence.ledger_check import find_tampering
from intake.actions.schedule import import_schedule
from intake.schedule.rows import Slot

def pages(username):
    browser = Client(headers={"Host": "localhost"})
    browser.force_login(Person.objects.get(username=username))
    urls = ["/compliance/incidents/1/", "/compliance/evidence/reports/1.pdf", "/evals/agents/acme-phone/"]
    urls += [f"/evals/calls/{number}/" for number in (1, 2, 3)]
    answers = [browser.get(url, secure=True) for url in urls]
    return [[one.status_code for one in answers], " ".join(one.text for one in answers if not one.streaming)]

slots = [Slot(1, key, date(2040, 1, 9), time(10), name, date(1980, 5, 17), number, "", "Chen", False)
         for key, name, number in [("A6", "John Smith", "1"), ("A7", "Ann Lee", "2")]]
done = import_schedule(slots=slots, by=Person.objects.get(username="desk"))
signed = ZipFile(PACKAGE).read("report.pdf") == bytes(Report.objects.get().pdf)
officer = Client(headers={"Host": "localhost"})
officer.force_login(Person.objects.get(username="compliance"))
at_its_gate = officer.get("/compliance/gate/1/report.pdf", secure=True).getvalue()
signed = signed and at_its_gate == bytes(Report.objects.get().pdf)
print(json.dumps([pages("compliance"), pages("auditor"), find_tampering(), [done.new, done.changed], signed]))
""".replace("PACKAGE", repr(str(MADE / "package.zip")))


def text_in(package):
    with ZipFile(package) as files:
        every = {name: files.read(name) for name in files.namelist()}
    return " ".join(pdf_text(one) if name.endswith("pdf") else one.decode() for name, one in every.items())


def test_its_folder_opens_whole_and_its_package_is_continued(tmp_path):
    site = Site(tmp_path)
    shutil.unpack_archive(MADE / "folder.tar.xz", site.folder, filter="data")
    with site.serving():
        looked = site.command("manage", "shell", "-v0", "-c", LOOK)
        assert looked.returncode == 0, looked.stderr
    officer, auditor, tampering, imported, is_as_signed = json.loads(looked.stdout.splitlines()[-1])
    assert (tampering, imported, is_as_signed) == ([], [0, 2], True)
    assert (officer[0], auditor[0]) == ([200] * 6, [200, 302, *[200] * 4])
    for words in ("april pemberton", "+12025550143"):
        assert (words in officer[1], words in auditor[1]) == (True, False)
    assert "+12025550199" not in auditor[1]

    (checkpoint,) = (site.folder / "checkpoints").iterdir()
    key = json.loads(checkpoint.read_text())["public_key"]
    site.command("evidence", "--out", str(tmp_path / "new.zip")).check_returncode()
    site.command("evidence", "--from", "2026-01-01", "--out", str(tmp_path / "all.zip")).check_returncode()
    assert "april pemberton" not in text_in(tmp_path / "all.zip")
    for package in (MADE / "package.zip", tmp_path / "new.zip", tmp_path / "all.zip"):
        verified = site.command("verify", str(package), "--key", key, "--checkpoint", str(checkpoint))
        assert verified.returncode == 0, verified.stderr
