"""Decides which speaker is the agent under audit, and refuses to guess between two."""

import re
from itertools import permutations

from evals.engine.call import Speaker
from evals.engine.importers.draft import Draft
from evals.engine.importers.results import Answers, Question, Unclear
from evals.engine.importers.vocabulary import pattern, role_of

CHANNEL = re.compile(r"channel \d+")
SWAPPED: dict[Speaker, Speaker] = {"agent": "person", "person": "agent", "staff": "staff"}


def assign_roles(draft: Draft, answers: Answers) -> dict[str, Speaker]:
    """A label that is left out belongs to someone whose part in the call cannot be told."""
    labels = draft.labels
    agent = answers.agent
    if not labels:
        return {}
    # An audio channel says nothing about a source that has none.
    if agent and CHANNEL.fullmatch(agent) and not CHANNEL.fullmatch(labels[0]):
        agent = None
    try:
        return _roles(draft, agent)
    except Unclear as doubt:
        if settled := answers.settled.get(doubt.question.key):
            return _roles(draft, settled)
        known = [label for label in labels if label.casefold() in map(str.casefold, answers.known_labels)]
        # A recogniser numbers its speakers afresh in each call, so an earlier answer may not hold.
        disagrees = known and not serves(draft, known[0]) and any(serves(draft, x) for x in labels)
        if agent or len(known) != 1 or disagrees:
            raise
        return _roles(draft, known[0])


def matching(labels: list[str], agent: str) -> list[str]:
    exact = [label for label in labels if _words(label) == _words(agent)]
    return exact or [label for label in labels if _words(agent) and set(_words(agent)) <= set(_words(label))]


def serves(draft: Draft, label: str, sign: str = "serving") -> bool:
    """Whether this speaker opens the way that a clinic's line does or in the way that `sign` names."""
    opening = " ".join([said.text for said in draft.utterances if said.label == label][:3])
    return bool(pattern("sides", sign).search(opening[:1000].replace("’", "'")))


def _roles(draft: Draft, agent: str | None) -> dict[str, Speaker]:
    labels = draft.labels
    if draft.roles is not None:
        return _fixed_roles(draft, draft.roles, agent)
    named = matching(labels, agent) if agent else [_evident(draft)]
    if len(named) != 1:
        raise _ask(draft, labels, None if named else agent)
    # "Agent (Spanish)" is still the agent, and so is the menu that answers before it.
    agents = [x for x in labels if x == named[0] or (len(labels) > 2 and _is_same_side(x, named[0]))]
    others = [label for label in labels if label not in agents]
    people = [label for label in others if role_of(label) == "person"]
    people = people or [label for label in others if role_of(label) not in ("staff", "unknown")][:1]
    staff = [label for label in others if role_of(label) in ("staff", "colleague", "agent")]
    sides: dict[Speaker, list[str]] = {"agent": agents, "staff": staff, "person": people}
    return {label: role for role, group in sides.items() for label in group}


def _is_same_side(label: str, agent: str) -> bool:
    is_variant = label.partition(" (")[0] == agent or set(_words(agent)) < set(_words(label))
    return role_of(label) == "agent" and (is_variant or bool(pattern("sides", "menu").search(label)))


def _fixed_roles(draft: Draft, roles: dict[str, Speaker], agent: str | None) -> dict[str, Speaker]:
    if not agent:
        sides = {roles.get(label): label for label in draft.labels}
        if draft.format != "waitroom" and {"agent", "person"} <= sides.keys():
            ours, theirs = sides["agent"], sides["person"]
            # In a tester's own export, the platform's agent is the fake patient.
            if serves(draft, theirs) and not serves(draft, ours) and not serves(draft, ours, "on_business"):
                raise _ask(draft, [ours, theirs])
        return roles
    named = matching(list(roles), agent)
    # Platforms differ in their word for each side, and one option has to serve a folder of them all.
    side = roles[named[0]] if named else role_of(agent) if len(_words(agent)) == 1 else None
    if side == "agent":
        return roles
    if side == "staff" and named:
        return roles | {named[0]: "agent"}
    if side == "person":
        return {label: SWAPPED[role] for label, role in roles.items()}
    raise _ask(draft, draft.labels, agent)


def _evident(draft: Draft) -> str:
    labels = draft.labels
    roles = list(map(role_of, labels))
    candidates = [label for label in labels if role_of(label) == "agent"]
    if len(labels) > 2:
        candidates = [x for x in candidates if not any(x != y and _is_same_side(x, y) for y in candidates)]
    # A tester's fake patient is often just "Bot". The words must then agree with the other label.
    for bot, other in permutations(labels, 2) if len(labels) == 2 and "person" not in roles else ():
        is_patient = serves(draft, bot, "calling") and not serves(draft, bot)
        if pattern("sides", "machine").search(bot) and is_patient and serves(draft, other, "answering"):
            return other
    if not candidates and "person" in roles:
        candidates = [label for label in labels if role_of(label) in (None, "colleague")]
    if len(candidates) != 1:
        raise _ask(draft, labels)
    [chosen] = candidates
    for other in labels if not serves(draft, chosen) else ():
        is_user = pattern("sides", "user").search(other) or not role_of(other)
        if is_user and (pattern("sides", "machine").search(chosen) or serves(draft, other)):
            raise _ask(draft, [chosen, other])
        if other != chosen and serves(draft, other) and serves(draft, chosen, "calling") and len(labels) == 2:
            raise _ask(draft, [chosen, other])
    return chosen


def _words(label: str) -> list[str]:
    return re.findall(r"[^\W_]+", label.casefold())


def _ask(draft: Draft, labels: list[str], missing: str | None = None) -> Unclear:
    labels = labels[:8]
    listed = ", ".join(f'"{label[:40]}"' for label in labels)
    why = "cannot tell which speaker is the agent, of"
    why = f'no speaker is labelled "{missing}". The labels are' if missing else why
    option = "--agent-channel N" if CHANNEL.fullmatch(labels[0]) else "--agent LABEL"
    first_words = {said.label: said.text for said in reversed(draft.speech)}
    options = tuple((label, first_words[label]) for label in labels)
    return Unclear(f"{why} {listed}", Question("agent", options, f"Name it with {option}"))
