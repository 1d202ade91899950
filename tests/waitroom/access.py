from tests.support.clinic import ROLES

WHO_MAY_OPEN = {
    f"nobody tablet {ROLES}": "home health",
    "": "enter_demo metrics",
    "admin": "backups show_recovery_key confirm_recovery_key",
    ROLES: "api_schema api_docs",
}


def url_values(world):
    return {"enter_demo": {"role": "admin"}}
