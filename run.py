"""Install minelab into .venv, then open the lessons or run the tests.

python run.py [DIR] [options]    runs `minelab lab`
python run.py test [options]     runs pytest on the tests and the notebooks, on every core
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = BIN / ("python.exe" if WINDOWS else "python")
PIP = BIN / ("pip.exe" if WINDOWS else "pip")
RECEIPT = VENV / "installed.txt"  # Written last, so a failed install is tried again.


def install() -> None:
    """Make .venv and install the project, unless that is already done."""
    # The install points at this folder, so moving the folder is a change too.
    wanted = os.fsencode(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and RECEIPT.exists() and RECEIPT.read_bytes() == wanted:
        return
    print(f"Installing minelab into {VENV}. This can take a few minutes.", flush=True)
    RECEIPT.unlink(missing_ok=True)
    if not (PYTHON.exists() and PIP.exists()):
        subprocess.check_call([sys.executable, "-m", "venv", "--clear", str(VENV)])
    subprocess.check_call([str(PYTHON), "-m", "pip", "install", "-q", "-e", ".[test]"], cwd=ROOT)
    RECEIPT.write_bytes(wanted)


def launch(*arguments: str) -> None:
    """Hand over to `python -m ...` in .venv, with its exit status as ours."""
    command = [str(PYTHON), "-m", *arguments]
    os.environ["PATH"] = str(BIN) + os.pathsep + os.environ.get("PATH", os.defpath)
    if WINDOWS:  # Windows cannot replace a process: wait, and leave Ctrl-C to the child.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run by whatever Python is there)
        sys.exit(f"minelab needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    try:
        install()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The install failed: {error}\nMend the cause, then run this command again.")
    except KeyboardInterrupt:
        sys.exit("The install was interrupted. Run this command again to finish it.")
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        launch("pytest", "--numprocesses=auto", "--maxprocesses=8", *arguments[1:])
    else:
        launch("minelab", "lab", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
