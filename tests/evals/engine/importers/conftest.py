import io
import json
from pathlib import Path

import pytest

from evals.engine.importers import Answers, Imported, read_calls


@pytest.fixture(scope="session")
def fixture():
    """The bytes of a file in fixtures/. Every transcript there holds the same three turns."""
    return lambda name: (Path(__file__).parent / "fixtures" / name).read_bytes()


@pytest.fixture(scope="session")
def payload(fixture):
    return lambda name: json.loads(fixture(name))


@pytest.fixture(scope="session")
def read():
    """Everything that comes of reading bytes, text or a JSON value. The name gives the format no hint."""

    def read(content, agent=None, **answers):
        if not isinstance(content, bytes | str):
            content = json.dumps(content)
        data = content.encode() if isinstance(content, str) else content
        return list(read_calls(io.BytesIO(data), "upload", Answers(agent, **answers)))

    return read


@pytest.fixture(scope="session")
def read_one(read):
    def read_one(content, agent=None, **answers):
        [result] = read(content, agent, **answers)
        assert isinstance(result, Imported), result.message
        return result

    return read_one
