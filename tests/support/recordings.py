from django.core.files.base import ContentFile

from evals.actions.calls import judge_waiting_calls, store_call
from evals.actions.systems import save_system
from evals.engine.audio_result import AudioResult, Sound
from evals.engine.call import Call, Turn
from evals.models import Recording, System

DISCLOSURE = "This is Elm Street Clinic's automated assistant, calling to confirm your visit."
PLAYBACK = bytes(range(256)) * 4


def ready_recording(*, by, sounds=(), system=None, id="heard", seconds=90):
    """A judged call as the worker leaves it, for tests that are not about what is in the audio."""
    system = system or save_system(system=System(name="Voice vendor"), by=by)
    heard = AudioResult(
        sha256=id,
        seconds=seconds,
        seconds_covered=seconds,
        agent_channel=1,
        agent_known_by="transcript",
        sounds=tuple(Sound(side="agent", **sound) for sound in sounds),
    )
    turns = (Turn(speaker="agent", text=DISCLOSURE, start=0.5, end=5),)
    store_call(system=system, call=Call(id=id, turns=turns, heard=heard))
    judge_waiting_calls()
    return Recording.objects.create(
        system=system,
        call=system.calls.get(external_id=id),
        status=Recording.Status.READY,
        file=ContentFile(PLAYBACK, "audio"),
        playback=ContentFile(PLAYBACK, "playback"),
        outline=[[50] * 600] * 2,
    )
