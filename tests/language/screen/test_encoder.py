import shutil

import numpy as np
import pytest

from language import screen
from language.screen import encoder
from language.screening import ModelUnavailable


def gist(text):
    mean = encoder.load().token_states(text)[:, encoder.WIDTH :].mean(axis=0)
    return mean / np.linalg.norm(mean)


def test_a_translation_lies_nearer_than_another_subject():
    english, spanish, other = map(gist, ["My knee hurts", "Me duele la rodilla", "Where can I park?"])
    assert english @ spanish > 0.9
    assert english @ other < 0.4


def test_a_text_encodes_the_same_after_a_long_or_broken_one():
    before = gist("hello")
    assert len(encoder.load().token_states("word " * 900)) == encoder.MAX_TOKENS
    assert np.isfinite(gist("\ud83d")).all()
    assert np.array_equal(gist("hello"), before)


def test_a_copied_folder_is_enough(tmp_path, monkeypatch):
    expected = gist("hello")
    shutil.copytree(encoder.model_folder(), tmp_path / encoder.MULTILINGUAL.name)
    monkeypatch.setenv("WAITROOM_MODELS", str(tmp_path))
    assert np.array_equal(gist("hello"), expected)
    assert [path.name for path in tmp_path.iterdir()] == [encoder.MULTILINGUAL.name]


def test_a_damaged_model_stops_the_screen_and_names_the_remedy(tmp_path, monkeypatch):
    (tmp_path / encoder.MULTILINGUAL.name).mkdir()
    (tmp_path / encoder.MULTILINGUAL.name / "model.onnx").write_bytes(b"cut short")
    monkeypatch.setenv("WAITROOM_MODELS", str(tmp_path))
    with pytest.raises(ModelUnavailable, match="Delete that folder"):
        screen.load()
    with pytest.raises(ModelUnavailable):
        screen.screen_message("chest pain", lang="en", question="reason")
