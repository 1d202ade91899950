"""One short call, and ways to lay it out."""

A, P, B = "Elm Street Clinic, how can I help?", "I need a visit at 9:30.", "Your date of birth, please?"
SAID = [("agent", A), ("person", P), ("agent", B)]
UNTIMED, TIMED, FROM_FIRST = [None] * 3, [2, 8, 65], [0, 6, 63]


def said(call):
    return [(turn.speaker, turn.text) for turn in call.turns]


def lay_out(form, stamps=("", "", ""), labels=("Agent", "Patient")):
    turns = zip(stamps, (*labels, labels[0]), (A, P, B), strict=True)
    return "\n".join(form.format(t=t, who=who, text=text) for t, who, text in turns) + "\n"


PLAIN = lay_out("{who}: {text}")
