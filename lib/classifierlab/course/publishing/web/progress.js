// The page "Your progress": what is done in each lesson, where to go on, and the reader's files.
import { button, download, make } from "./dom.js";
import * as python from "./python.js";
import { MAX_BYTES, Record } from "./record.js";
import { RUNTIME } from "./settings.js";
import * as store from "./store.js";

const PARTS = { gap: "Gaps", quiz: "Quiz", practice: "Practice" };
const triesOf = (item) => store.record.tries.get(item) ?? [];
const isDone = ({ id }) => (id.startsWith("quiz/") ? triesOf(id).length > 0 : store.record.isDone(id));
const ofKind = (lesson, kind) => lesson.items.filter(({ id }) => id.startsWith(`${kind}/`));
const latest = (texts) => texts.filter(Boolean).sort().at(-1) ?? "";

/** The first item that is left in the lesson last worked on, or in a later one, or else in an earlier one. */
function nextStep(lessons) {
  const lastWork = ({ items }) => latest(items.flatMap(({ id }) => [triesOf(id).at(-1)?.at, store.record.drafts.get(id)?.at]));
  const times = lessons.map(lastWork);
  const here = times.indexOf(latest(times));
  for (const lesson of [...lessons.slice(here), ...lessons.slice(0, here)]) {
    const item = lesson.items.find((each) => !isDone(each));
    if (!item) continue;
    const verb = latest(times) ? "Continue" : "Start";
    const [text, href] = !lastWork(lesson) ? [lesson.title, lesson.url] : [`${lesson.title}, ${item.label}`, item.url];
    return make("a", { href, className: "lab-button lab-main" }, `${verb}: ${text}`);
  }
  return make("b", {}, "You have done every gap, quiz and practice task.");
}

function cell(items) {
  if (items.length === 0) return make("td");
  const left = items.filter((item) => !isDone(item));
  const text = `${items.length - left.length} of ${items.length}${left.length ? "" : " ✓"}`;
  return make("td", { className: left.length ? "" : "lab-done" }, make("a", { href: (left[0] ?? items[0]).url }, text));
}

function row(lesson) {
  const title = make("th", { scope: "row" }, make("a", { href: lesson.url }, lesson.title));
  if (lesson.items.length) return make("tr", {}, title, ...Object.keys(PARTS).map((kind) => cell(ofKind(lesson, kind))));
  const isReached = store.record.isDone(`milestone/${lesson.number}`);
  const state = { colSpan: 3, className: isReached ? "lab-done" : "" };
  return make("tr", {}, title, make("td", state, isReached ? "Reached ✓" : "For reading"));
}

function table(lessons) {
  const heads = ["Lesson", ...Object.values(PARTS)].map((text) => make("th", { scope: "col" }, text));
  return make("table", {}, make("thead", {}, make("tr", {}, ...heads)), make("tbody", {}, ...lessons.map(row)));
}

async function importFile(file) {
  try {
    if (file.size > MAX_BYTES) throw new Error(`it is larger than ${MAX_BYTES / 1e6} MB`);
    const nKept = store.importRecord(Record.fromText(await file.text()));
    const kept = " Where your code differed, the editor has the later, and “Your other versions” under it has the other.";
    return `${file.name} is merged with your progress here.${nKept ? kept : ""}`;
  } catch (error) {
    return `${file.name} was not imported, because ${error.message}. Nothing has changed.`;
  }
}

async function downloadLibrary() {
  if (store.record.solutions.size === 0) return "Your library is empty. A function goes into it when it passes its check.";
  try {
    download("my_classifiers.zip", new Uint8Array(await python.call("library", store.record.asText())));
    return "Unpack my_classifiers.zip. Python with NumPy can import the folder that is in it.";
  } catch (error) {
    return `Your library could not be made. Check your connection, and try again. (${error.message})`;
  }
}

function controls(status) {
  const chooser = make("input", { type: "file", accept: ".json,application/json", hidden: true });
  chooser.onchange = async () => {
    if (chooser.files.length) status.textContent = await importFile(chooser.files[0]);
    chooser.value = ""; // so that the same file can be chosen again
  };
  const library = button("Download my_classifiers", async () => {
    status.replaceChildren(make("progress", { ariaLabel: "Working" }), " Loading Python, which writes your library.");
    status.textContent = await downloadLibrary();
  });
  const bar = make("div", { className: "lab-bar" }, button("Export", store.exportRecord), button("Import", () => chooser.click()));
  bar.append(chooser, ...(RUNTIME ? [library] : []));
  for (const text of store.kept("damaged")) bar.append(button("Download a damaged record", () => download("damaged_record.txt", text)));
  return bar;
}

export function showProgress(box) {
  const lessons = JSON.parse(box.dataset.lessons);
  const [next, status, overview] = [make("p", { className: "lab-bar" }), make("p", { role: "status" }), make("div")];
  box.replaceChildren(next, controls(status), status, overview);
  store.watch(() => {
    next.replaceChildren(nextStep(lessons));
    overview.replaceChildren(table(lessons));
  });
}
