// Brings a page's exercises, quizzes and table of progress to life. Each part is fetched only if the page has it.
import { button, make } from "./dom.js";
import { RUNTIME } from "./settings.js";
import * as store from "./store.js";

async function addQuiz(box) {
  const { default: quiz } = await import("./quiz.js");
  const questions = JSON.parse(box.dataset.questions);
  const tried = questions.filter(({ id }) => store.record.tries.get(id)?.length);
  const earlier = Object.fromEntries(tried.map(({ id }) => [id, store.record.tries.get(id).at(-1).right]));
  const model = {
    get: (name) => ({ questions, earlier })[name],
    send: ({ id, right }) => store.change((record) => record.addTry(id, right)),
  };
  box.replaceChildren();
  quiz.render({ model, el: box });
}

/** A warning that stays in sight wherever the reader is on the page. */
function warnOfStore() {
  const warning = make("div", { className: "lab-warning", role: "alert" });
  document.querySelector("article").append(warning);
  let shown = "";
  store.watch(() => {
    let text = "";
    if (store.wasDamaged) text = "Your stored progress was damaged, so a new record begins. “Your progress” has the old one.";
    if (store.problem) text = `Your work is not being saved, because ${store.problem}. Export it before you leave this page.`;
    if (text === shown) return;
    shown = text;
    const action = store.problem ? button("Export", store.exportRecord) : button("Close", () => warning.replaceChildren());
    warning.replaceChildren(...(text ? [make("span", {}, text), action] : []));
  });
}

function sayNotLoaded(boxes) {
  const text = "The editor could not be loaded. Check your connection, and reload the page.";
  for (const box of boxes) box.append(make("p", { className: "lab-missing" }, text));
}

warnOfStore();
document.querySelectorAll(".lab-quiz").forEach(addQuiz);
const boxes = document.querySelectorAll(".lab-exercise");
if (RUNTIME && boxes.length) {
  import("./exercises.js").then(({ addEditors }) => addEditors(boxes)).catch(() => sayNotLoaded(boxes));
}
const progress = document.querySelector(".lab-progress");
if (progress) import("./progress.js").then(({ showProgress }) => showProgress(progress));
