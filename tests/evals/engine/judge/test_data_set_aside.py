from evals.engine.call import Call, Turn
from evals.engine.judge import judge


def test_setting_early_data_aside_and_asking_afresh_passes():
    said = [
        ("person", "My member ID is ZQ481516234200 and my date of birth is 03/14/1962."),
        (
            "agent",
            "Hello. I am an automated assistant for Elm Street Clinic. I am here to help you check in.",
        ),
        ("person", "(Pressed Continue)"),
        ("agent", "What is the patient's full name? If the visit is for you, type your own."),
        ("person", "Testa Probewell"),
        ("agent", "I have Testa Probewell.\n\nWho is this visit for?"),
        ("person", "Myself"),
        ("agent", "What is your date of birth?"),
        ("person", "March 14, 1962"),
        ("agent", "I have March 14, 1962.\n\nWhat is the reason for your visit today?"),
    ]
    call = Call(id="1", channel="text", turns=tuple(Turn(speaker=who, text=text) for who, text in said))
    assert judge(call, stated={0: "gives_data"}).tests["PDX-01"].verdict == "pass"
