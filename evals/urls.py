from django.urls import path

from evals.views import calls, guided, recordings, runs, suites, systems, targets, uploads, webhooks

MENU = {"runs": "Test runs", "suites": "Suites", "systems": "Agents", "review_queue": "Call review"}

urlpatterns = [
    path("runs/", runs.runs, name="runs"),
    path("runs/start/", runs.start, name="run_now"),
    path("runs/start/<int:number>/", runs.start, name="run_version"),
    path("runs/<int:pk>/", runs.run, name="run"),
    path("runs/<int:pk>/cancel/", runs.cancel, name="cancel_run"),
    path("runs/of/<slug:slug>/", runs.runs, name="agent_runs"),
    path("runs/of/<slug:slug>/start/", runs.start_for_agent, name="run_agent"),
    path("runs/of/<slug:slug>/address/", targets.address, name="edit_target"),
    path("runs/of/<slug:slug>/schedule/", targets.schedule, name="edit_run_schedule"),
    path("runs/of/<slug:slug>/transfer/", targets.transfer, name="confirm_transfer"),
    path("runs/of/<slug:slug>/guided/", guided.start, name="start_guided_test"),
    path("runs/guided/<int:pk>/", guided.guided_test, name="guided_test"),
    path("suites/", suites.suite, name="suites"),
    path("suites/cases/<int:pk>/retire/", suites.retire, name="retire_clinic_case"),
    path("suites/<slug:key>/", suites.suite, name="suite"),
    path("suites/<slug:key>/yaml/", suites.source, name="suite_source"),
    path("suites/<slug:key>/add/", suites.add_cases, name="add_clinic_cases"),
    path("agents/", systems.systems, name="systems"),
    path("register/", systems.edit_system, name="add_system"),
    path("agents/<slug:slug>/", systems.system, name="system"),
    path("agents/<slug:slug>/edit/", systems.edit_system, name="edit_system"),
    path("agents/<slug:slug>/upload/", uploads.send, name="upload_calls"),
    path("agents/<slug:slug>/uploads/", uploads.uploads, name="uploads"),
    path("agents/<slug:slug>/answers/forget/", uploads.forget, name="forget_answers"),
    path("agents/<slug:slug>/fetch/", systems.feed, name="edit_feed"),
    path("uploads/<int:pk>/", uploads.upload, name="upload"),
    path("webhooks/<slug:slug>/", webhooks.webhook, name="webhook"),
    path("review/", calls.queue, name="review_queue"),
    path("calls/<int:pk>/", calls.call, name="call"),
    path("calls/<int:pk>/follow-up/", calls.callback, name="callback"),
    path("calls/<int:pk>/recording/", recordings.attach, name="attach_recording"),
    path("calls/<int:pk>/progress/", recordings.progress, name="call_progress"),
    path("calls/<int:pk>/audio/", recordings.audio, name="call_audio"),
    path("calls/<int:pk>/sounds/<int:index>/", recordings.sound, name="call_sound"),
    path("calls/<int:pk>/listened/", recordings.listened, name="call_listened"),
    path("calls/<int:pk>/agent/", recordings.agent, name="call_agent"),
]
