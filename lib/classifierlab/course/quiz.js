function add(parent, tag, className, html = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.innerHTML = html;
  return element;
}

function render({ model, el }) {
  const questions = model.get("questions");
  const chosen = questions.map(() => []); // for each question, the options tried, in order
  // True or false for a first try, now or on an earlier day; undefined if there has been none.
  const rightFirstTime = (n) => questions[n].options[chosen[n][0]]?.right ?? model.get("earlier")[questions[n].id];
  const isAnswered = (n) => rightFirstTime(n) !== undefined;

  function show(n, focus) {
    el.replaceChildren();
    const quiz = add(el, "div", "classifierlab-quiz");
    const bar = add(quiz, "div", "bar");
    questions.forEach((_, other) => {
      const state = !isAnswered(other) ? "" : rightFirstTime(other) ? "right" : "wrong";
      add(bar, "button", `number ${state} ${other === n ? "current" : ""}`, other + 1).onclick = () => show(other);
    });
    const answered = questions.filter((_, other) => isAnswered(other)).length;
    const score = questions.filter((_, other) => rightFirstTime(other)).length;
    if (answered > 0) add(bar, "span", "score", `${score} of ${answered} right at the first try`);

    add(quiz, "p", "ask", questions[n].ask);
    questions[n].options.forEach((option, index) => {
      const tried = chosen[n].includes(index);
      const button = add(quiz, "button", `option ${tried ? (option.right ? "right" : "wrong") : ""}`, option.text);
      if (tried) add(button, "div", "why", `<b>${option.right ? "✓ Right." : "✗ No."}</b> ${option.why}`);
      if (index === focus) button.focus({ preventScroll: true });
      button.onclick = () => {
        if (chosen[n].length === 0) model.send({ id: questions[n].id, right: option.right });
        chosen[n].push(index);
        show(n, index);
      };
    });
    if (n + 1 < questions.length) add(quiz, "button", "next", "Next question ▶").onclick = () => show(n + 1);
  }
  show(0);
}

export default { render };
