"""Have nbval run a lesson as notebooks/refresh.py did when it stored the outputs."""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory

from nbval import plugin

REFRESH = runpy.run_path(str(Path(__file__).parent / "notebooks" / "refresh.py"))


class KernelInEmptyFolder(plugin.RunningKernel):
    """A lesson may write files, and none of them belongs in notebooks/."""

    def __init__(self, name, cwd, **options):
        self.folder = TemporaryDirectory(ignore_cleanup_errors=True)
        super().__init__(name, cwd=self.folder.name, **options)

    def stop(self):
        super().stop()
        self.folder.cleanup()


def compare_with_one_picture(cell, live, stored, compare=plugin.IPyNbCell.compare_outputs):
    """A live heatmap comes as a PNG and as HTML, but only the PNG is stored."""
    for output in live:
        REFRESH["drop_second_picture"](output.get("data", {}))
    return compare(cell, live, stored)


plugin.RunningKernel = KernelInEmptyFolder
plugin.IPyNbCell.compare_outputs = compare_with_one_picture


def pytest_collectstart(collector):
    if isinstance(collector, plugin.IPyNbFile):
        collector.sanitize_patterns.update(REFRESH["REWORDINGS"])
        # Lesson 15 runs pytest, whose rules are one column shorter on Windows.
        collector.sanitize_patterns[r"=+ (short test summary info) =+"] = r"\1"
