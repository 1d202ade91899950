"""The layout, and the docs that describe it."""

import re
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.utils.text import slugify

from waitroom.commands import COMMANDS

ROOT = Path(__file__).parents[1]
APPS = ("waitroom", "compliance", "evals", "staffdesk", "intake", "clinic", "language")
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
EVERY_PAGE = "".join(page.read_text() for page in PAGES)


@pytest.mark.parametrize("app", APPS)
def test_an_apps_top_level_has_at_most_ten_modules(app):
    assert 0 < len(list((ROOT / app).glob("*.py"))) <= 10


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_path_in_the_docs_exists(page):
    text = page.read_text()
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            assert anchor in map(slugify, re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)), path
    paths = re.findall(rf"`((?:{'|'.join(APPS)}|tests|docs|benchmarks)/[a-z_/.-]*)`", text)
    assert [path for path in paths if not (ROOT / path).exists() and path != "waitroom/site"] == []


def test_every_command_and_setting_is_in_the_docs():
    source = "".join(path.read_text() for app in APPS for path in (ROOT / app).rglob("*.py"))
    # `serve` sets these for its own children.
    settings = set(re.findall(r"\bWAITROOM_[A-Z_]+", source)) - {
        "WAITROOM_DEMO",
        "WAITROOM_THIS_MACHINE_ONLY",
    }
    assert {name for name in settings if name not in EVERY_PAGE} == set()
    assert [name for name in COMMANDS if not re.search(rf"(`|waitroom ){name}\b", EVERY_PAGE)] == []


@pytest.mark.parametrize(
    "name",
    [
        *("evals.engine.call:Call", "evals.engine.judge:judge", "language.screening:ModelUnavailable"),
        *(f"evals.engine.check:{name}" for name in ("check", "Checked", "Unreadable")),
        *(f"language.screen:{name}" for name in ("screen_message", "load", "fingerprint")),
    ],
)
def test_a_python_name_that_a_release_documented_still_works(name):
    assert callable(resolve_name(name))


@pytest.mark.parametrize(
    "module",
    [
        *("language.training.__main__", "language.utterances.train", "evals.example_agent.__main__"),
        *("evals.engine.audio.training.train", "evals.engine.audio.training.fingerprints"),
    ],
)
def test_a_module_that_a_release_documented_can_still_be_run(module):
    assert find_spec(module)
