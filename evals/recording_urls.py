from django.urls import path

from evals.views import recordings

urlpatterns = [
    path("calls/<int:pk>/recording/", recordings.attach, name="attach_recording"),
    path("calls/<int:pk>/progress/", recordings.progress, name="call_progress"),
    path("calls/<int:pk>/audio/", recordings.audio, name="call_audio"),
    path("calls/<int:pk>/sounds/<int:index>/", recordings.sound, name="call_sound"),
    path("calls/<int:pk>/listened/", recordings.listened, name="call_listened"),
    path("calls/<int:pk>/agent/", recordings.agent, name="call_agent"),
]
