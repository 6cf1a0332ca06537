// Python in a worker, which starts when it is first needed. Ending the worker ends any loop.
const SECONDS = 10; // for a reader's code. The checker itself stops most endless loops after 3.

export class StoppedError extends Error {}

let worker = null;
let queue = Promise.resolve();

export const isLoaded = () => worker?.hasAnswered === true;

function send(name, values, seconds) {
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let timer;
  return new Promise((resolve, reject) => {
    const fail = (error) => {
      worker.terminate();
      worker = null;
      reject(error);
    };
    worker.onmessage = ({ data }) => {
      worker.hasAnswered = true;
      if ("failure" in data) fail(new Error(data.failure));
      else resolve(data.result);
    };
    worker.onerror = (event) => fail(new Error(event.message ?? "A file could not be fetched."));
    if (seconds) timer = setTimeout(() => fail(new StoppedError(`${seconds} seconds`)), seconds * 1000);
    worker.postMessage({ name, values });
  }).finally(() => clearTimeout(timer));
}

function inTurn(work) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

/** Call a function of course/in_page.py, once the calls before it have ended. */
export const call = (name, ...values) => inTurn(() => send(name, values));

/** Only the reader's own code is timed: loading takes as long as the network does. */
export const check = (item, values, onLoaded) =>
  inTurn(async () => {
    await send("prepare", [item]);
    onLoaded();
    return send("check", [item, ...values], SECONDS);
  });
