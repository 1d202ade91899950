"""Runs the demo of the Waitroom that is installed beside this Python, and uses what had to be packaged."""

import json
import os
import re
import subprocess
import sys
import time
import tomllib
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

WAITROOM = Path(sys.executable).with_name("waitroom")
PATIENCE = 600


def check_files(checkout):
    installed = {str(path) for path in distribution("waitroom").files}
    packages = {path.partition("/")[0] for path in installed} | {"templates"}
    tracked = subprocess.check_output(["git", "ls-files"], cwd=checkout, text=True).splitlines()
    wanted = {
        re.sub("^templates/", "waitroom/templates/", p) for p in tracked if p.partition("/")[0] in packages
    }
    project = tomllib.loads(Path(checkout, "pyproject.toml").read_text())
    excluded = tuple(project["tool"]["hatch"]["build"]["targets"]["wheel"]["exclude"])
    training = {path for path in wanted if path.startswith(excluded)}
    assert wanted - installed == training, f"Missing or needless: {sorted((wanted - installed) ^ training)}"


def address_when_ready(server, folder):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(FileNotFoundError, httpx.TransportError):
            address = (folder / "address").read_text()
            health = httpx.get(f"{address}/healthz", trust_env=False).json()
            assert health["status"] != "failing", health
            if health["status"] == "ok":
                return address
        time.sleep(0.5)
    sys.exit("The demo did not start.")


def check_pages(address, token):
    with httpx.Client(
        base_url=address, cookies={"waitroom_tablet": token}, trust_env=False, timeout=60
    ) as browser:
        pages = [browser.get(path).raise_for_status().text for path in ("/", "/tablet/")]
        assert "Sigo aqu" in pages[1], "The Spanish translation is missing."
        assets = set(re.findall(r'"(/static/[^"]+)"', "".join(pages)))
        assert assets, "The pages name no static file."
        for asset in assets:
            browser.get(asset).raise_for_status()


def main():
    check_files(sys.argv[1])
    with TemporaryDirectory() as folder:
        os.environ |= {"WAITROOM_DATA": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        with subprocess.Popen(
            [WAITROOM, "serve", "--demo", "--port", "0"], stdout=subprocess.DEVNULL
        ) as server:
            try:
                # The demo is ready only once every suite has passed and its script is launched.
                address = address_when_ready(server, Path(folder))
                check_pages(
                    address, subprocess.check_output([WAITROOM, "pair", "A", "--token"], text=True).strip()
                )
                assert json.loads(subprocess.check_output([WAITROOM, "probe", "--format", "json"]))[
                    "conforms"
                ]
            finally:
                server.terminate()
    print("Its demo ran, with its templates, static files, translations and suites.")


main()
