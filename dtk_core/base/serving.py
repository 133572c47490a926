"""What `dtk app` tells the server that it starts, through the environment."""

import os
from pathlib import Path

SHARED_ORIGIN_VARIABLE = "DTK_SHARED_ORIGIN"
"""Where others reach this server. Links copied on the server's own machine start with it."""
COURSE_VARIABLE = "DTK_COURSE"
DATA_FOLDER_VARIABLE = "DTK_APP_DATA_DIR"
UPLOAD_SIZE_VARIABLE = "STREAMLIT_SERVER_MAX_UPLOAD_SIZE"


def data_folder() -> Path:
    """Where the app keeps its visitors' work."""
    import platformdirs

    return Path(os.environ.get(DATA_FOLDER_VARIABLE) or platformdirs.user_data_path("dtk-explorer", appauthor=False))


def upload_megabytes() -> int:
    """For every upload but an import. Uploads stay in memory, and a class brings 30 visitors."""
    return int(os.environ.get(UPLOAD_SIZE_VARIABLE, 50))
