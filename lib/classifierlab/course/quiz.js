function add(parent, tag, className, html = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.innerHTML = html;
  return element;
}

const FIRST_TRY = {
  right: { sign: " ✓", words: ", right at the first try" },
  wrong: { sign: " ✗", words: ", wrong at the first try" },
  open: { sign: "", words: "" },
};
const verdict = (option) => `<b>${option.right ? "✓ Right." : "✗ No."}</b> ${option.why}`;

// Whatever can have the keyboard's focus is changed in place, so that it keeps the focus.
function render({ model, el }) {
  const questions = model.get("questions");
  const chosen = questions.map(() => []); // for each question, the options tried, in order
  const givenAway = new Set(); // the questions whose answer a presenter has shown, which is not a try
  let n = 0; // the question in view
  el.replaceChildren();
  if (questions.length === 0) return;

  const quiz = add(el, "div", "classifierlab-quiz");
  const bar = add(quiz, "div", "bar");
  const numbers = questions.map(() => add(bar, "button", "number"));
  const score = add(bar, "span", "score");
  const ask = Object.assign(add(quiz, "p", "ask"), { tabIndex: -1 });
  const options = add(quiz, "div", "options");
  const next = add(quiz, "button", "next", 'Next question <span aria-hidden="true">▶</span>');
  const spoken = Object.assign(add(quiz, "div", "spoken"), { role: "status" });

  /** How a question's first try went, today or on an earlier day. */
  function firstTry(question, number) {
    const right = chosen[number][0]?.right ?? model.get("earlier")[question.id];
    return right === undefined ? "open" : right ? "right" : "wrong";
  }

  function update() {
    const tries = questions.map(firstTry);
    numbers.forEach((button, number) => {
      const { sign, words } = FIRST_TRY[tries[number]];
      button.className = `number ${tries[number]}`;
      button.textContent = `${number + 1}${sign}`;
      button.ariaLabel = `Question ${number + 1}${words}`;
      button.ariaCurrent = number === n;
    });
    const [right, wrong] = ["right", "wrong"].map((state) => tries.filter((each) => each === state).length);
    score.textContent = right + wrong ? `${right} of ${right + wrong} right at the first try` : "";
    questions[n].options.forEach((option, index) => {
      const button = options.children[index];
      const explained = chosen[n].includes(option) || (option.right && givenAway.has(n));
      button.className = `option ${!explained ? "" : option.right ? "right" : "wrong"}`;
      button.innerHTML = option.text;
      if (explained) add(button, "span", "why", verdict(option));
    });
  }

  function choose(option) {
    const isFirst = chosen[n].length === 0;
    chosen[n].push(option);
    update();
    spoken.innerHTML = verdict(option);
    if (isFirst) model.send({ id: questions[n].id, right: option.right });
  }

  function turnTo(number) {
    n = number;
    ask.innerHTML = `<span class="spoken">Question ${n + 1} of ${questions.length}. </span>${questions[n].ask}`;
    options.replaceChildren();
    spoken.replaceChildren();
    for (const option of questions[n].options) add(options, "button", "option").onclick = () => choose(option);
    next.hidden = n + 1 === questions.length;
    update();
  }

  function goTo(number) {
    turnTo(number);
    ask.focus();
  }

  /** A presenter's key: forward shows the answer, and then the next question. False if no step is left. */
  function step(by) {
    const isAnswered = options.querySelector(".right");
    if (by > 0 && !isAnswered) givenAway.add(n);
    else if (by < 0 && givenAway.has(n)) givenAway.delete(n);
    else if (questions[n + by]) goTo(n + by);
    else return false;
    update();
    spoken.innerHTML = options.querySelector(".right .why")?.innerHTML ?? "";
    return true;
  }

  numbers.forEach((button, number) => (button.onclick = () => goTo(number)));
  next.onclick = () => goTo(n + 1);
  quiz.addEventListener("classifierlab-step", (event) => step(event.detail) && event.preventDefault());
  turnTo(0);
}

export default { render };
