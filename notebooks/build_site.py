"""Build the course as a static JupyterLite site, which runs in the browser with nothing installed.

    python notebooks/build_site.py OUT [--pyodide ADDRESS]

It needs `pip install -e ".[site]"`, and downloads nothing.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

import nbformat
from jupyter_core.paths import jupyter_path

HERE = Path(__file__).resolve().parent
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
# The kernel loads these as it starts, so no notebook needs an install cell.
FROM_PYODIDE = ["ipython", "joblib", "matplotlib", "numpy", "pillow", "tqdm", "typing-extensions"]
FROM_HERE = ["anywidget", "charset-normalizer", "comm", "ipywidgets", "psygnal"]
# The kernel's worker reads addresses from its own folder, extensions/KERNEL/static.
WHEELS = "../../../../wheels"

KEEPING = """\
**On this site, your work is kept in this browser only.** It is still here after a reload, but not
on another computer, after private browsing, or once you clear the site's data. To keep a copy or
to hand it in, save the lesson and choose **File ▸ Download**. If a cell never ends, choose
**Kernel ▸ Restart Kernel**, since the stop button cannot stop it here."""
WAITING = "The first board is slow to come, because your browser is still loading Python."
NO_TERMINAL = """\
**This site has no terminal.** To use a command such as that one, install minelab on your own
computer. Everything in this notebook's cells works without it."""
COMMAND = re.compile(r"\bterminal\b|\bminelab (lab|play|solve|check|tournament)\b")


def for_the_site(notebook, is_tour):
    """Name the site's kernel, and add the notes on what is different there."""
    kernel = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
    notebook.metadata.kernelspec = kernel
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and COMMAND.search(cell.source):
            cell.source += f"\n\n{NO_TERMINAL}"
    first_board = next(at for at, cell in enumerate(notebook.cells) if cell.cell_type == "code")
    if is_tour:
        notebook.cells[first_board - 1].source += f" {WAITING}"
    place = first_board + 1 if is_tour else len(notebook.cells)
    notebook.cells.insert(place, nbformat.v4.new_markdown_cell(KEEPING, id="cell-site"))
    return notebook


def pack(name, folder):
    """An installed package as a wheel, so that it matches its half of the page's JavaScript.

    Where one has compiled modules, they only speed up the Python beside them, and are left out.
    """
    package = distribution(name)
    wheel = folder / f"{name.replace('-', '_')}-{package.version}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in package.files:
            if file.parts[0] != ".." and file.suffix not in (".so", ".pyd", ".pyc"):
                archive.write(file.locate(), file.as_posix())


def settings(wheels, pyodide):
    packages = FROM_PYODIDE + [f"{WHEELS}/{wheel.name}" for wheel in sorted(wheels.iterdir())]
    # Never ask PyPI, where `minelab` is another project.
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": packages}}
    if pyodide:
        kernel["pyodideUrl"] = f"{pyodide.removesuffix('pyodide.mjs').rstrip('/')}/pyodide.mjs"
    return {
        "appName": "minelab",
        "exposeAppInBrowser": True,  # for site.js
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
    }


def build(work, pyodide):
    """Build the site in an empty folder, and return the part of it to publish."""
    lessons, wheels, site = work / "files", work / "wheels", work / "site"
    lessons.mkdir()
    for number, path in enumerate(sorted(HERE.glob("[0-9][0-9]_*.ipynb"))):
        nbformat.write(for_the_site(nbformat.read(path, 4), number == 0), lessons / path.name)

    run("hatchling", "build", "--target", "wheel", "--directory", wheels, cwd=HERE.parent)
    for name in FROM_HERE:
        pack(name, wheels)

    installed = [Path(folder) for folder in jupyter_path("labextensions")]
    extensions = [next(f / name for f in installed if (f / name).is_dir()) for name in EXTENSIONS]
    options = {
        "apps": ["lab"],
        "output_dir": str(site),
        "federated_extensions": [str(folder) for folder in extensions],
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
    }
    (work / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
    page = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings(wheels, pyodide)}
    (work / "jupyter-lite.json").write_text(json.dumps(page))
    run("jupyterlite_core", "build", cwd=work)

    shutil.copytree(wheels, site / "wheels")
    shutil.copy(HERE / "site.js", site / "lab")
    index = site / "lab/index.html"
    script = b'<script src="./site.js"></script></head>'
    index.write_bytes(index.read_bytes().replace(b"</head>", script))
    (site / ".nojekyll").touch()  # GitHub Pages would drop files whose names start with _.
    return site


def run(*arguments, cwd):
    done = subprocess.run([sys.executable, "-m", *arguments], cwd=cwd, capture_output=True)
    if done.returncode:
        sys.exit(f"{arguments[0]} failed:\n{(done.stdout + done.stderr).decode(errors='replace')}")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path, metavar="OUT", help="a new folder, or an earlier site")
    parser.add_argument(
        "--pyodide", metavar="ADDRESS", help="where pyodide.mjs is served (default: Pyodide's CDN)"
    )
    options = parser.parse_args(arguments)
    out = options.out
    if options.pyodide and not re.match(r"https?://", options.pyodide):
        parser.error("--pyodide takes a web address, which starts with https:// or http://.")
    if out.is_file() or (any(out.glob("[!.]*")) and not (out / "lab/site.js").exists()):
        parser.error(f"{out} holds something else. Name a new folder.")
    if not (find_spec("jupyterlite_pyodide_kernel") and find_spec("hatchling")):
        parser.error('The site\'s tools are missing. In the clone, run: pip install -e ".[site]"')
    with tempfile.TemporaryDirectory() as work:
        shutil.copytree(build(Path(work), options.pyodide), out, dirs_exist_ok=True)
    print("The site is built. To try it, run `python -m http.server` in its folder.")


if __name__ == "__main__":
    main()
