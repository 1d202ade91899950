import numpy as np
import pytest

from language.screen.model import KINDS, ScreenModel
from language.screen.rules import RuleBook
from language.training.examples import Example, read_examples
from language.training.fit import train


def test_blocks_give_their_labels_and_question(tmp_path):
    text = "## human+identity other\r\nbot? get me someone\r\n\r\n## none name\r\nAnn\r\n"
    (tmp_path / "a-es.txt").write_bytes(text.encode("utf-8-sig"))
    assert read_examples(tmp_path) == [
        Example("bot? get me someone", frozenset({"human", "identity"}), "other", "es"),
        Example("Ann", frozenset(), "name", "es"),
    ]


@pytest.mark.parametrize("text", ["## chets reason\nouch", "## chest\nouch", "ouch"])
def test_a_bad_header_is_refused_with_its_place(tmp_path, text):
    (tmp_path / "a-en.txt").write_text(text)
    with pytest.raises(ValueError, match=r"a-en\.txt, line 1"):
        read_examples(tmp_path)


@pytest.mark.parametrize("lang", ["en", "es"])
def test_every_label_has_examples_in_each_language(lang):
    labels = {label for example in read_examples() if example.lang == lang for label in example.labels}
    assert labels == {*KINDS, "human", "identity"}


def test_training_makes_a_model_that_tells_unseen_examples_apart():
    examples = [example for example in read_examples() if len(example.text) < 50]
    one_of_each = [next(example for example in examples if kind in example.labels) for kind in KINDS]
    model = ScreenModel(train(examples[::25] + one_of_each))
    book = RuleBook(model.known_words)
    scores = {True: [], False: []}
    for example in examples[12::50]:
        opinion = model.read(example.text, example.question, book)
        scores[bool(example.labels & set(KINDS))].append(opinion.scores["emergency"])
    assert np.mean(np.greater.outer(scores[True], scores[False])) > 0.8
