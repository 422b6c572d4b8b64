// The kernel takes this for Pyodide. It loads the real one, and spares it work at the start.
// Most of that wait is Python compiling what it imports, so the way to be quick is to import less.

// Python runs this before Pyodide's own imports.
const FIRST = `
import functools, gc, zipimport

gc.set_threshold(50_000)  # Imports make many objects, and little garbage.

# The standard library is a zip file, whose importer compiles each module twice in a row.
zipimport._compile_source = functools.lru_cache(1)(zipimport._compile_source)
`;

const PREPARE = `
import sys, types

# IPython imports its whole terminal for the sake of this one function.
sys.modules["IPython.terminal.embed"] = types.ModuleType("IPython.terminal.embed")
sys.modules["IPython.terminal.embed"].embed = None

# Import now. Once the visitor's files are mounted, each import first asks the page about them.
import piplite, pyodide_kernel
from minelab import play

pyodide_kernel.ipython_shell.Completer.use_jedi = False  # See NO_INSTALL in build_site.py.
`;

export async function loadPyodide({ load, ...options }) {
  try {
    const real = await import(`${options.indexURL}pyodide.mjs`);
    const fsInit = (FS, { sitePackages }) => {
      FS.mkdirTree(sitePackages);
      FS.writeFile(`${sitePackages}/sitecustomize.py`, FIRST);
    };
    const pyodide = await real.loadPyodide({ ...options, fsInit, packages: load });
    pyodide.runPython(PREPARE);
    return pyodide;
  } catch (error) {
    // The kernel would only log this. site.js tells the visitor.
    new BroadcastChannel("minelab-failed").postMessage(error.message);
    throw error;
  }
}
