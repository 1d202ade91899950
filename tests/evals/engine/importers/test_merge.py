from functools import reduce
from itertools import permutations

from evals.engine.call import Call, Turn
from evals.engine.joining import merge_calls

TURNS = tuple(
    Turn(speaker="person" if n % 2 else "agent", text=f"Line {n}.", start=n * 4.0) for n in range(6)
)


def test_pages_join_in_any_order_and_repeats_change_nothing():
    pages = [Call(id="1", turns=TURNS[start : start + 2]) for start in (0, 2, 4, 1)]
    assert {reduce(merge_calls, order).turns for order in permutations(pages)} == {TURNS}


def test_a_part_without_the_transcript_loses_nothing(payload, read):
    whole = payload("retell-webhook.json")["call"]
    bare = {key: value for key, value in whole.items() if "transcript" not in key}
    ending, words = (result.call for result in read([bare, whole | {"disconnection_reason": None}]))

    assert merge_calls(ending, words) == merge_calls(words, ending) == read(whole)[0].call


def test_a_call_that_arrives_twice_is_unchanged(fixture, read_one):
    call = read_one(fixture("vapi-webhook.json")).call
    assert merge_calls(call, call) == call


def test_the_same_words_timed_a_little_differently_are_not_doubled():
    shifted = tuple(turn.model_copy(update={"start": turn.start + 0.2}) for turn in TURNS[:4])
    assert merge_calls(Call(id="1", turns=shifted), Call(id="1", turns=TURNS)).turns == TURNS


def test_a_failed_transfer_outranks_the_earlier_report_of_it():
    early = Call(id="1", turns=TURNS, ended_by="transfer", end_reason="call_transfer")
    late = Call(id="1", turns=(), end_reason="transfer_cancelled", transfer_failed=True)

    for merged in (merge_calls(early, late), merge_calls(late, early)):
        assert (merged.turns, merged.ended_by, merged.transfer_failed) == (TURNS, None, True)


def test_untimed_parts_that_disagree_are_flagged():
    short, long = (
        Call(id="1", turns=(Turn(speaker="agent", text=text),)) for text in ("Bye.", "Hello there.")
    )

    merged = merge_calls(long, short)

    assert merged == merge_calls(short, long)
    assert (merged.turns, [note.code for note in merged.notes]) == (long.turns, ["parts_differ"])


def test_importing_again_with_another_agent_corrects_the_call(fixture, read_one):
    first, second = (read_one(fixture("vapi-call.json"), agent).call for agent in (None, "user"))
    assert merge_calls(first, second) == second


def test_audit_fields_are_pooled():
    one, other = Call(id="1", turns=(), audit={"A": 1, "B": None}), Call(id="1", turns=(), audit={"B": 2})
    assert merge_calls(one, other).audit == merge_calls(other, one).audit == {"A": 1, "B": 2}
