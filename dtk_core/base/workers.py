"""Worker processes that do not outlive the process that they work for."""

import os
import threading
import time
from contextlib import suppress

_SECONDS_BETWEEN_LOOKS = 0.2


def end_with(parent: int) -> None:
    """For a worker to call as it starts. A parent that is killed has no chance to end its workers itself."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_SECONDS_BETWEEN_LOOKS)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
