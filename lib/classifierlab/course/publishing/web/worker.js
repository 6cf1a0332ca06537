// Runs the functions of course/in_page.py, with the course's own checker, on Pyodide.
import { RUNTIME } from "./settings.js";

async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be fetched (${response.status}).`);
  return response.arrayBuffer();
}

async function loadPyodide() {
  const [loader, core] = await Promise.all([import(`${RUNTIME}pyodide.js`), import(`${RUNTIME}pyodide.asm.js`)]);
  // Pyodide waits for ever if one of these is missing, so they are fetched here first, into the browser's cache.
  await Promise.all(["pyodide.asm.wasm", "python_stdlib.zip"].map((name) => fetched(RUNTIME + name)));
  return loader.loadPyodide({ indexURL: RUNTIME, createPyodideModule: core.default, stdin: () => null });
}

async function load() {
  const zips = [`${RUNTIME}numpy.zip`, new URL("checks.zip", import.meta.url)].map(fetched);
  const [pyodide, numpy, checks] = await Promise.all([loadPyodide(), ...zips]);
  pyodide.unpackArchive(numpy, "zip");
  pyodide.unpackArchive(checks, "zip");
  return pyodide.pyimport("classifierlab.course.in_page");
}

let loading;
onmessage = async ({ data: { name, values } }) => {
  try {
    const python = await (loading ??= load());
    postMessage({ result: JSON.parse(python.answer(name, JSON.stringify(values))) });
  } catch (error) {
    postMessage({ failure: String(error.message ?? error).trim().split("\n").at(-1) });
  }
};
