from waitroom.processes.bootstrap import start_django
from waitroom.processes.supervisor import exit_with_parent

if __name__ == "__main__":
    # Each piece of the history is one transaction, so the next start carries on from where this one stops.
    exit_with_parent()
    start_django(demo=True)
    from waitroom.demo.history.build import make_history

    make_history()
