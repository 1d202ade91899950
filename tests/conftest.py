pytest_plugins = [f"tests.support.{name}" for name in ("databases", "clinic", "server", "browser", "tablet")]
