"""Have nbval reword what a lesson shows, as notebooks/refresh.py did when it stored the output."""

import runpy
from pathlib import Path

from nbval.plugin import IPyNbFile


def pytest_collectstart(collector):
    if isinstance(collector, IPyNbFile):
        refresh = runpy.run_path(str(Path(__file__).parent / "notebooks" / "refresh.py"))
        collector.sanitize_patterns.update(refresh["REWORDINGS"])
