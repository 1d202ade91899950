"""What reaches the log file, through the site's own logging settings."""

import asyncio
import gc
import json
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
from celery import shared_task
from django.test import Client

NAME = "Zebulon Quixote"


@pytest.fixture
def lines(settings):
    start = settings.LOG_FILE.stat().st_size

    def read():
        text = settings.LOG_FILE.read_bytes()[start:].decode()
        assert "Zebulon" not in text
        return [json.loads(line) for line in text.splitlines()]

    return read


def fail(*args, **kwargs):
    try:
        raise KeyError(NAME)
    except KeyError as error:
        raise ValueError(f"Failing row contains {NAME}") from error


def test_an_exception_gives_its_types_and_place_and_is_not_repeated(lines):
    for _ in range(3):
        try:
            fail()
        except ValueError as error:
            logging.getLogger("clinic").exception("It broke: %s", error)
    (line,) = lines()
    assert (line["level"], line["message"]) == ("error", "It broke: ValueError")
    assert line["error"] == "ValueError from KeyError"
    assert line["frames"][-1].endswith("in fail")


def test_a_crashed_page_gives_its_route_and_not_its_address(db, lines, monkeypatch):
    monkeypatch.setattr("clinic.views.invitations.open_invitation", fail)
    assert Client(raise_request_exception=False).get("/join/Zebulon/?name=Zebulon").status_code == 500
    (line,) = lines()
    assert line["route"].startswith("/join/<")


def test_a_failed_task_gives_its_name(db, lines):
    shared_task(name="tests.fails")(fail).apply([NAME])
    (line,) = lines()
    assert "tests.fails" in line["message"]


def test_a_forgotten_asyncio_task_gives_nothing_away(lines):
    async def failing():
        fail()

    loop = asyncio.new_event_loop()
    task = loop.create_task(failing())
    loop.call_soon(loop.stop)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(loop.run_forever).result()
    loop.close()
    del task
    gc.collect()
    assert "Task exception was never retrieved" in [line["message"] for line in lines()]
