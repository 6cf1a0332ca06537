"""The course's whole study, for any table: `read`, `screen`, `run_contest`, `write_report`."""

from .contest import Contest, run_contest
from .data import Data, screen
from .files import write_report
from .models import Entrant, choose_models
from .reading import read

__all__ = ["Contest", "Data", "Entrant", "choose_models", "read", "run_contest", "screen", "write_report"]
