from importlib import import_module

from django.apps import AppConfig


class WaitroomConfig(AppConfig):
    name = "waitroom"

    def ready(self) -> None:
        # Without it, a task would be sent to Celery's default broker instead of ours.
        import_module("waitroom.celery")
        # These receive the signals of signing in and out.
        import_module("clinic.auth.logoff")
        import_module("intake.actions.takeover")
