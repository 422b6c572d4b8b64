"""Have nbval run a lesson as notebooks/refresh.py did when it stored the outputs."""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory

from nbval import plugin


class KernelInEmptyFolder(plugin.RunningKernel):
    """A lesson may write files, and none of them belongs in notebooks/."""

    def __init__(self, name, cwd, **options):
        self.folder = TemporaryDirectory(ignore_cleanup_errors=True)
        super().__init__(name, cwd=self.folder.name, **options)

    def stop(self):
        super().stop()
        self.folder.cleanup()


plugin.RunningKernel = KernelInEmptyFolder


def pytest_collectstart(collector):
    if isinstance(collector, plugin.IPyNbFile):
        refresh = runpy.run_path(str(Path(__file__).parent / "notebooks" / "refresh.py"))
        collector.sanitize_patterns.update(refresh["REWORDINGS"])
