from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class StaffdeskConfig(AppConfig):
    name = "staffdesk"

    def ready(self) -> None:
        from staffdesk.logoff import leave_chats, start_idle_clock

        user_logged_in.connect(start_idle_clock)
        user_logged_out.connect(leave_chats)
