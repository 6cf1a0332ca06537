// Keeps the record in the browser's localStorage. The key is the site's folder on its host, so a new build
// finds the record, and a course in another folder has its own.
import { download } from "./dom.js";
import { NewerFormatError, Record } from "./record.js";

const KEY = `classifierlab ${new URL("../../", import.meta.url).pathname}`;
const CANNOT_STORE = "this browser does not let the site store anything, or its storage is full";
const listeners = [];

export let record = new Record();
export let problem = null; // why nothing is being saved
export let wasDamaged = false;

/** Call the listener now, and whenever the record may have changed, in this tab or another. */
export function watch(listener) {
  listeners.push(listener);
  listener();
}

function readStored() {
  const text = localStorage.getItem(KEY);
  try {
    return text === null ? new Record() : Record.fromText(text);
  } catch (error) {
    if (error instanceof NewerFormatError) throw error;
    keep("damaged", text);
    localStorage.removeItem(KEY);
    wasDamaged = true;
    return new Record();
  }
}

/** Browsers do not lock the storage, so two tabs may write at once. Each therefore remembers all that it
 * knows, and puts back whatever the other's write has dropped. */
export function change(edit = () => {}) {
  edit(record);
  try {
    const stored = readStored();
    const before = stored.asText();
    stored.merge(record);
    record = stored;
    if (record.asText() !== before) localStorage.setItem(KEY, record.asText());
    problem = null;
  } catch (error) {
    problem = error instanceof NewerFormatError ? `a later version of the course wrote your record` : CANNOT_STORE;
  }
  listeners.forEach((listener) => listener());
}

/** The texts that were put aside under this name, the newest first. */
export function kept(name) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${KEY} ${name} `));
    return keys.sort().reverse().map((key) => localStorage.getItem(key));
  } catch {
    return [];
  }
}

/** Put aside a text that is about to be replaced. Throws if it cannot be stored. */
export function keep(name, text) {
  const texts = kept(name);
  if (!texts.includes(text)) localStorage.setItem(`${KEY} ${name} ${Date.now()} ${texts.length}`, text);
}

/** Merge another record. Where the two differ in an item's code, the one that gives way is put aside. */
export function importRecord(other) {
  change();
  if (problem) throw new Error(problem);
  const merged = Record.fromText(record.asText());
  merged.merge(other);
  let nKept = 0;
  try {
    for (const item of new Set([...other.drafts.keys(), ...other.solutions.keys()])) {
      const codesIn = (some) => [some.drafts.get(item)?.code, some.solutions.get(item)?.code].filter(Boolean);
      const displaced = [record, other].flatMap(codesIn).filter((code) => !codesIn(merged).includes(code));
      displaced.forEach((code) => keep(item, code));
      nKept += displaced.length;
    }
    localStorage.setItem(KEY, merged.asText());
  } catch {
    throw new Error(CANNOT_STORE);
  }
  change();
  return nKept;
}

export function exportRecord() {
  change();
  // Under this name it can be dropped into a course folder, whose home page merges it with the record there.
  download("my_progress-site.json", record.asText(1));
}

change();
try {
  localStorage.setItem(`${KEY} trial`, "");
  localStorage.removeItem(`${KEY} trial`);
} catch {
  problem = CANNOT_STORE;
}
addEventListener("storage", (event) => event.key === KEY && change());
addEventListener("pageshow", (event) => event.persisted && change()); // the Back button missed the events
