"""Install minelab into .venv, then open the lessons or run the tests.

python run.py [DIR] [options]    runs `minelab lab`
python run.py test [options]     runs pytest on the tests and the notebooks, on every core
"""

import os
import re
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
SIGNPOST = """\
# Written by run.py: `import minelab` leads to the clone, even if Python skips the .pth file.
import os
import sys
from importlib.util import module_from_spec, spec_from_file_location

source = os.path.normpath(os.path.join(os.path.dirname(__file__), {source!a}))
spec = spec_from_file_location(__name__, source)
sys.modules[__name__] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
"""


def install(tests: bool = False) -> None:
    """Make .venv and install the project, unless that is already done."""
    # The install points at this folder, so moving the folder is a change too.
    course = os.fsencode(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    with_tests = course + b"\n[test]"
    done = RECEIPT.read_bytes() if PYTHON.exists() and RECEIPT.exists() else None
    if done == with_tests or (done == course and not tests):
        return
    what = "minelab and its test tools" if tests else "minelab and JupyterLab"
    say(f"Installing {what} into {VENV}. The next start will not need this.")
    RECEIPT.unlink(missing_ok=True)
    point_at_the_clone()  # An earlier install may have left a Python that cannot start.
    if not (PYTHON.exists() and PIP.exists()):
        say("Making a Python environment...")
        subprocess.check_call([sys.executable, "-m", "venv", "--clear", str(VENV)])
    project = ["--editable", ".[test]" if tests else "."]
    # The tests start many Pythons at once. A learner starts sooner if only what is used compiles.
    if not install_with_uv(["--compile-bytecode", *project] if tests else project):
        say("Installing the packages with pip. This can take a few minutes...")
        in_venv("pip", "install", "--quiet", *project)
    point_at_the_clone()
    RECEIPT.write_bytes(with_tests if tests else course)
    say("Installed. Starting...")


def install_with_uv(project: "list[str]") -> bool:
    """Install with uv, which is several times as fast as pip, and say whether that worked."""
    settings = subprocess.check_output([str(PYTHON), "-m", "pip", "config", "list"])
    own_index = re.search(rb"(?m)^\S+\.(index-url|no-index|proxy)=", settings)
    if own_index and not {"UV_DEFAULT_INDEX", "UV_INDEX_URL"} & os.environ.keys():
        say("pip has its own index or proxy here, which the faster installer uv would not use.")
        return False
    try:
        say("Fetching uv, a fast installer...")
        in_venv("pip", "install", "--quiet", "--only-binary=:all:", "uv")
        say("Downloading the packages...")
        in_venv("uv", "pip", "install", "--quiet", "--python", str(PYTHON), *project)
    except subprocess.CalledProcessError:
        say("uv did not work here.")
        return False
    return True


def point_at_the_clone() -> None:
    """Let every Python that starts from .venv find minelab in this folder.

    The installer leaves a .pth file for that, which fails in two ways. It is in UTF-8, but Python
    3.11 reads it in the locale's encoding, and so misreads `José García` on Windows: a relative
    path is plain ASCII. And Python skips a hidden one, while macOS hides all of .venv in a folder
    that iCloud syncs: a hidden package is still imported, so we add one that leads here.
    """
    for packages in [*VENV.glob("Lib/site-packages"), *VENV.glob("lib/*/site-packages")]:
        for pointer in list(packages.glob("*minelab.pth")):
            write_anew(pointer, os.path.relpath(ROOT, packages) + "\n")
        signpost = packages / "minelab" / "__init__.py"
        source = os.path.relpath(ROOT / "minelab" / "__init__.py", signpost.parent)
        write_anew(signpost, SIGNPOST.format(source=source))


def write_anew(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.unlink(missing_ok=True)  # It may be a hard link into uv's cache, which must stay as it is.
    path.write_text(text)


def in_venv(*arguments: str) -> None:
    quiet = {"PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    subprocess.check_call([str(PYTHON), "-m", *arguments], cwd=ROOT, env={**os.environ, **quiet})


def say(text: str) -> None:
    encoding = sys.stdout.encoding or "ascii"  # It may lack a letter of the folder's name.
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def launch(*arguments: str) -> None:
    """Hand over to `python -m ...` in .venv, with its exit status as ours."""
    command = [str(PYTHON), "-m", *arguments]
    os.environ["PATH"] = str(BIN) + os.pathsep + os.environ.get("PATH", os.defpath)
    # uv leaves compiling to the first import. Unless that is kept, every start is a slow one.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if WINDOWS:  # Windows cannot replace a process: wait, and leave Ctrl-C to the child.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run by whatever Python is there)
        sys.exit(f"minelab needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    tests = arguments[:1] == ["test"]
    try:
        install(tests)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The install failed: {error}\nMend the cause, then run this command again.")
    except KeyboardInterrupt:
        sys.exit("The install was interrupted. Run this command again to finish it.")
    if tests:
        os.chdir(ROOT)
        launch("pytest", "--numprocesses=auto", "--maxprocesses=8", *arguments[1:])
    else:
        launch("minelab", "lab", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
