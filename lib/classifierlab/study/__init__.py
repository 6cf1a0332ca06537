"""A study of any table: `read`, `screen`, `run_contest`, `write_report`, `tune`, `predict_file`."""

from .contest import Contest, run_contest
from .data import Data, screen
from .files import write_report
from .models import Entrant, choose_models
from .predicting import predict_file, write_predictions
from .reading import read
from .tuning import Tuned, tune

__all__ = [
    "Contest",
    "Data",
    "Entrant",
    "Tuned",
    "choose_models",
    "predict_file",
    "read",
    "run_contest",
    "screen",
    "tune",
    "write_predictions",
    "write_report",
]
