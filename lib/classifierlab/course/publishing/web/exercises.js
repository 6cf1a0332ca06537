// Gives each gap and practice task of the page an editor and a Check button.
import { button, make } from "./dom.js";
import * as python from "./python.js";
import { RUNTIME } from "./settings.js";
import * as store from "./store.js";

const SAVE_AFTER = 300; // milliseconds without typing
const KEYS = "Ctrl+Enter checks. Ctrl+] and Ctrl+[ change the indent. Tab leaves the editor.";

const message = (headline, text) =>
  make("div", { className: "lab-message" }, make("b", {}, headline), make("div", {}, text));

function failure(error, hadLoaded) {
  if (error instanceof python.StoppedError) {
    const advice =
      "Can each of your loops end? Does a function call itself without end? Is an array far too large? " +
      "Your code is still in the editor.";
    return message(`✗ Stopped: it was still running after ${error.message}.`, advice);
  }
  if (hadLoaded) {
    const advice = "Does a function call itself without end, or fill the memory? Your code is still in the editor.";
    return message("✗ Python stopped while it ran your code.", `${advice} (${error.message})`);
  }
  const advice = "Check your connection, and press Check again. If that fails, reload the page.";
  return message("Python could not be loaded.", `${advice} (${error.message})`);
}

class Exercise {
  unsaved = null; // the timer, while an edit waits to be saved
  isChecking = false;

  constructor(box, earlier, createEditor) {
    const { item, name } = box.dataset;
    const still = box.querySelector(".lab-blank");
    Object.assign(this, { item, earlier, blank: still.textContent.trimEnd() });
    const keys = make("p", { className: "lab-keys", id: `keys-${name}` }, KEYS);
    this.editor = createEditor({
      code: store.record.latestCode(item) ?? this.blank,
      label: `Your code for ${name}`,
      describedBy: keys.id,
      onChange: () => this.saveSoon(),
      onCheck: () => this.check(),
    });
    const checkButton = button("Check", () => this.check());
    checkButton.classList.add("lab-main");
    const indents = [button("Indent", this.editor.indent), button("Unindent", this.editor.outdent)];
    for (const each of indents) each.onmousedown = (event) => event.preventDefault(); // a phone keeps its keyboard
    this.solved = make("span", { className: "lab-solved" });
    this.result = make("div", { className: "lab-result", role: "status" });
    this.versions = make("details", { className: "lab-versions" });
    const again = button("Start again", () => this.put(this.blank));
    const bar = make("div", { className: "lab-bar" }, checkButton, ...indents, again, this.solved);
    still.replaceWith(this.editor.element, bar, keys, this.result);
    box.append(this.versions);
    box.addEventListener("focusin", () => python.isLoaded() && this.prepare());
    store.watch(() => this.follow());
  }

  saveSoon() {
    clearTimeout(this.unsaved);
    this.unsaved = setTimeout(() => this.save(), SAVE_AFTER);
  }

  save() {
    if (this.unsaved === null) return;
    clearTimeout(this.unsaved);
    this.unsaved = null;
    store.change((record) => record.setCode("drafts", this.item, this.editor.code()));
  }

  /** Show what the record holds, which another tab or an import may have changed. */
  follow() {
    const code = store.record.latestCode(this.item) ?? this.blank;
    if (this.unsaved === null && code !== this.editor.code()) this.editor.replace(code);
    this.solved.textContent = store.record.isDone(this.item) ? "✓ You have solved this." : "";
    const others = new Set([store.record.solutions.get(this.item)?.code, ...store.kept(this.item)]);
    const shown = [...others].filter((other) => other !== undefined && !code.includes(other.trim()));
    const offer = (other) => [make("pre", {}, other), button("Put this in the editor", () => this.put(other))];
    if (String(shown) === String(this.shown)) return;
    this.shown = shown;
    this.versions.replaceChildren(make("summary", {}, "Your other versions"), ...shown.flatMap(offer));
    this.versions.hidden = shown.length === 0;
  }

  /** Replace the code, and keep what was there among the other versions. */
  put(code) {
    try {
      if (this.editor.code() !== this.blank) store.keep(this.item, this.editor.code());
    } catch {
      if (!confirm("Your code cannot be stored in this browser. Replace it anyway?")) return;
    }
    this.editor.replace(code);
    this.result.replaceChildren();
    this.saveSoon();
    this.save();
  }

  /** While the reader types, so that the next check need not wait. That check reports any failure. */
  prepare() {
    python.call("prepare", this.item).catch(() => {});
  }

  async check() {
    if (this.isChecking) return;
    this.isChecking = true;
    this.save();
    const wait = (text) => this.result.replaceChildren(make("progress", { ariaLabel: text }), ` ${text}`);
    wait(python.isLoaded() ? "Checking…" : "Loading Python. The first time, this downloads about 17 MB.");
    const [code, ...earlier] = [this, ...this.earlier].map((exercise) => exercise.editor.code());
    let hadLoaded = false;
    try {
      const said = await python.check(this.item, [code, earlier, store.record.asText()], () => {
        hadLoaded = true;
        wait("Checking…");
      });
      this.result.innerHTML = said.html; // the checker escapes all that the reader wrote
      const outcome = `${said.right} ${code}`; // a check that only repeats the last one is not a new try
      store.change((record) => {
        if (said.right !== null && outcome !== this.lastOutcome) record.addTry(this.item, said.right);
        if (said.solution) record.setCode("solutions", this.item, said.solution);
      });
      this.lastOutcome = outcome;
    } catch (error) {
      this.result.replaceChildren(failure(error, hadLoaded));
      if (hadLoaded) this.prepare();
    }
    this.isChecking = false;
  }
}

export async function addEditors(boxes) {
  const { createEditor } = await import(`${RUNTIME}editor.js`);
  const exercises = [];
  for (const box of boxes) exercises.push(new Exercise(box, [...exercises], createEditor));
  const saveAll = () => exercises.forEach((exercise) => exercise.save());
  for (const event of ["pagehide", "visibilitychange", "focusout"]) addEventListener(event, saveAll);
}
