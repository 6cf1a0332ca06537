function add(parent, tag, className, html = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.innerHTML = html;
  return element;
}

function render({ model, el }) {
  const questions = model.get("questions");
  const chosen = questions.map(() => []); // for each question, the options tried, in order
  const rightFirstTime = (n) => chosen[n].length > 0 && questions[n].options[chosen[n][0]].right;

  function show(n, focus) {
    el.replaceChildren();
    const quiz = add(el, "div", "classifierlab-quiz");
    const bar = add(quiz, "div", "bar");
    questions.forEach((_, other) => {
      const state = chosen[other].length === 0 ? "" : rightFirstTime(other) ? "right" : "wrong";
      add(bar, "button", `number ${state} ${other === n ? "current" : ""}`, other + 1).onclick = () => show(other);
    });
    const answered = chosen.filter((tries) => tries.length > 0).length;
    const score = questions.filter((_, other) => rightFirstTime(other)).length;
    if (answered > 0) add(bar, "span", "score", `${score} of ${answered} right at the first try`);

    add(quiz, "p", "ask", questions[n].ask);
    questions[n].options.forEach((option, index) => {
      const tried = chosen[n].includes(index);
      const button = add(quiz, "button", `option ${tried ? (option.right ? "right" : "wrong") : ""}`, option.text);
      if (tried) add(button, "div", "why", `<b>${option.right ? "✓ Right." : "✗ No."}</b> ${option.why}`);
      if (index === focus) button.focus({ preventScroll: true });
      button.onclick = () => {
        chosen[n].push(index);
        show(n, index);
      };
    });
    if (n + 1 < questions.length) add(quiz, "button", "next", "Next question ▶").onclick = () => show(n + 1);
  }
  show(0);
}

export default { render };
