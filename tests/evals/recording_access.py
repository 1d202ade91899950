from tests.support.clinic import OVERSIGHT
from tests.support.recordings import ready_recording

WHO_MAY_OPEN = {
    "compliance": "call_audio call_sound call_listened call_agent undo_recording",
    "compliance admin": "attach_recording",
    OVERSIGHT: "call_progress",
}


def url_values(world):
    recording = ready_recording(by=world.people.admin)
    call = {"pk": recording.call_id}
    return {
        "undo_recording": {"pk": recording.pk},
        "attach_recording call_progress call_audio call_listened call_agent": call,
        "call_sound": {**call, "index": 0},
    }
