// The kernel takes this for Pyodide. It loads the real one, and spares it work at the start.
// Most of that wait is Python compiling what it imports, so the way to be quick is to import less.

const PREPARE = `
import gc, sys, types

gc.set_threshold(50_000)  # Imports make many objects, and little garbage.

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
    const pyodide = await real.loadPyodide({ ...options, packages: load });
    pyodide.runPython(PREPARE);
    return pyodide;
  } catch (error) {
    // The kernel would only log this. site.js tells the visitor.
    new BroadcastChannel("minelab-failed").postMessage(error.message);
    throw error;
  }
}
