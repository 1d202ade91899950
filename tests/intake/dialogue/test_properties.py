from hypothesis import given, settings
from hypothesis import strategies as st

from intake.dialogue import events
from intake.dialogue.effects import Escalate, Finish, RaiseFlag, StoreAnswer
from intake.dialogue.flags import REASONS
from intake.dialogue.script import default_script
from intake.dialogue.state import Entry
from language.screening import Screening

seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)
SECRET = "Zebulon"

PHRASES = (
    "yes|no|sí|no sé|skip|none|why?|Maria Lopez|my son|3/4/85|March 14 1985|sorry, it's 1986|female|metforman"
    "|penicilin gives me hives|I also take aspirin|415 555 0132|Aetna|medicare|should I stop taking it?"
    "|where is the nearest bathroom?|change|I agree|Change an answer|I meant latex|{clinic}|"
)
answers = st.sampled_from(PHRASES.split("|")) | st.text(max_size=30)
texts = answers | st.sampled_from(
    ["back", "stop", "person", "help", "emergency", "español", "my name is wrong"]
)
screenings = st.just(Screening()) | st.builds(
    Screening,
    st.sampled_from(["none", "ask", "alert"]),
    st.sampled_from(["none", "offer", "transfer"]),
    st.booleans(),
    st.sampled_from(["chest", "suicide"]),
)
buttons = st.sampled_from(
    [None, None, "yes", "no", "skip", "confirm", "change:name", "change:x", "1985-03-04"]
)
PARTS = [
    "given",
    "family",
    "name",
    "dose",
    "reaction",
    "street",
    "city",
    "phone",
    "day",
    "month",
    "year",
    "text",
]
parts = st.dictionaries(
    st.sampled_from(PARTS), answers | st.sampled_from(["4", "1985"]), min_size=1, max_size=3
)
filled = st.builds(Entry, value=parts | st.lists(parts, min_size=1, max_size=3)).filter(
    lambda entry: entry.rows
)
says = st.builds(
    events.Say, st.builds(Entry, texts, buttons) | filled, screenings, st.sampled_from([False] * 5 + [True])
)
unsafe = st.builds(
    events.Say,
    st.sampled_from(
        [
            *map(Entry, [f"Maria {SECRET}", f"{SECRET} and metformin", f"I meant {SECRET} Hall", SECRET]),
            Entry(value={"given": "Maria", "family": SECRET}),
            Entry(value=[{"name": "latex", "reaction": SECRET}]),
            Entry(f"{SECRET}. Should I stop taking it?"),
        ]
    ),
    st.builds(Screening, st.sampled_from(["ask", "alert"]), category=st.just("unsafe")),
)
others = st.sampled_from(
    [
        *(events.Start(), events.Acknowledge(), events.EarlyText(), events.Back(), events.Resume()),
        *(
            events.Help("human"),
            events.Help("emergency"),
            events.SwitchLanguage("es"),
            events.SafetyTimeout(),
        ),
        *(events.StaffComing("Dana", "human"), events.NobodyPickedUp(), events.Leave("idle")),
    ]
)
plain = st.builds(events.Say, st.builds(Entry, answers), st.just(Screening()))
no = st.just(events.Say(Entry("no"), Screening()))
moves = st.tuples(
    st.one_of(says, plain, unsafe, no, others),
    st.booleans(),
    st.integers(0, 19).map(bool),
    st.sampled_from([False] * 7 + [True]),
)
always_asked = [q.key for q in default_script().questions if q.is_asked and not q.when]
FROM_THE_SITE = (events.SafetyTimeout, events.Leave)


@seeded
@given(st.sampled_from([None, None, None, *always_asked, "review"]), st.lists(moves, min_size=5, max_size=30))
def test_any_events_in_any_order(chat, start, sequence):
    visit = chat().reach(start) if start else chat()
    for event, visit.staffed, visit.serving, visit.with_staff in sequence:
        before = visit.state
        result = visit.send(event).last
        alerts = [effect for effect in result.effects if isinstance(effect, Escalate)]
        endings = [effect for effect in result.effects if isinstance(effect, Finish)]
        was_read = isinstance(event, events.Say) and before.acknowledged and before.serving

        assert result.replies or visit.with_staff or isinstance(event, FROM_THE_SITE)
        assert SECRET not in visit.on_screen
        assert SECRET not in str([(answer.items, answer.words) for answer in visit.records.values()])
        assert all(effect.reason in REASONS for effect in result.effects if isinstance(effect, RaiseFlag))
        if not before.acknowledged:
            assert not any(
                isinstance(effect, StoreAnswer) or getattr(effect, "words", "") for effect in result.effects
            )
        if any(reply.requests_data for reply in result.replies):
            assert result.state.disclosed
            assert result.state.acknowledged
        wanted = {event.kind} if isinstance(event, events.Help) else set()
        if was_read and not is_a_label(event):
            wanted |= {"human"} if event.screening.human == "transfer" and not visit.with_staff else set()
            wanted |= {"emergency"} if event.screening.emergency == "alert" else set()
        assert wanted <= {alert.kind for alert in alerts}
        for alert in alerts:
            told = any(alert.reference == r.reference and alert.reference in r.text for r in result.replies)
            assert told or alert.silent or isinstance(event, events.Start)
        if before.safety_pending and not result.state.safety_pending and not was_read:
            assert any(alert.kind == "emergency" for alert in alerts)
        if result.state.finished and not before.finished:
            assert [bool(ending.reason) for ending in endings] == [True]


def is_a_label(said):
    return said.entry.text in (
        "yes",
        "no",
        "sí",
        "no sé",
        "skip",
        "none",
        "female",
        "medicare",
        "I agree",
        "español",
        "my son",
    )


@settings(seeded, max_examples=40)
@given(st.sampled_from(["en", "es"]), answers)
def test_no_message_repeated_can_hold_a_patient_on_one_question(chat, language, text):
    visit, asked = chat(language).reach("name"), []
    while visit.asking not in ("review", ""):
        asked.append(visit.asking)
        assert asked.count(visit.asking) <= 5
        visit.say(text)


def test_going_round_in_circles_ends_at_the_desk(chat):
    visit = chat().reach("review")
    for _ in range(100):
        visit.say("go back").say("I agree")
    assert visit.endings == ["too_long"]
