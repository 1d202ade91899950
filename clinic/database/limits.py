"""How long a statement may take on PostgreSQL. Commands and migrations have no limit."""

from threading import local

# For a call for help, a page or a heartbeat, each of which is tried again on a new connection.
PROMPT_SECONDS = 5


class TimeLimit(local):
    """Set `TimeLimit.seconds` for the process, or `TIME_LIMIT.seconds` for a thread, before it connects."""

    seconds = 0


TIME_LIMIT = TimeLimit()


def be_prompt() -> None:
    TIME_LIMIT.seconds = PROMPT_SECONDS
