import shutil

import pytest

from language.screening import ModelUnavailable
from language.utterances import model, resources
from language.utterances.acts import Act
from language.utterances.patterns import rules
from language.utterances.preprocess import read
from language.utterances.tagger import mark
from language.utterances.train import written


@pytest.fixture
def data(tmp_path, monkeypatch):
    """A copy of the data folder that a test may damage."""
    shutil.copytree(resources.DATA, tmp_path, dirs_exist_ok=True)
    for module in (model, resources):
        monkeypatch.setattr(module, "DATA", tmp_path)
    model.model.cache_clear()
    yield tmp_path
    model.model.cache_clear()
    resources.fingerprint.cache_clear()


@pytest.mark.parametrize("keep", [None, 0, 5000])
def test_a_missing_or_damaged_model_is_an_error(data, keep):
    weights = data / "agent.npz"
    content = weights.read_bytes()
    weights.unlink()
    if keep is not None:
        weights.write_bytes(content[:keep])
    with pytest.raises(ModelUnavailable, match=r"agent\.npz"):
        mark("Hello.", "agent")


@pytest.mark.parametrize("name", ["person.npz", "identity.yaml"])
def test_the_fingerprint_follows_weights_and_patterns(data, name):
    before = resources.fingerprint.__wrapped__()
    (data / name).write_bytes((data / name).read_bytes() + b"\n")
    assert resources.fingerprint.__wrapped__() != before


def test_the_model_marks_what_no_pattern_does():
    text = "I sprained my ankle playing soccer."
    (rule,) = (rule for rule in rules("agent") if rule.act is Act.CLAIMS_LIFE)
    assert not any(rule.match.find(read(text)))
    assert mark(text, "agent").first(Act.CLAIMS_LIFE)


@pytest.mark.parametrize("speaker", ["agent", "person"])
def test_every_act_in_the_examples_is_in_the_model_and_has_a_rule(speaker):
    taught = {act for example in written() if example.speaker == speaker for act in example.acts}
    assert taught == set(model.model(speaker).acts)
    assert taught <= {rule.act for rule in rules(speaker)}
