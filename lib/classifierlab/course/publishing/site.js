// For a narrow screen: a figure that had to shrink can be enlarged, and a keyboard can scroll a long formula.
(() => {
  const SHRUNK = 0.75; // of its drawn width, below which a figure's labels are hard to read
  const FIGURES = ".bd-article :is(.explorer-picture, img:not(a img, .explorer-picture img))";
  const imageOf = (figure) => figure.querySelector("img") ?? figure;

  function enlarge(figure) {
    const { src, alt } = imageOf(figure);
    const dialog = document.body.appendChild(document.createElement("dialog"));
    Object.assign(dialog, { className: "enlarged", ariaLabel: "Enlarged figure", onclose: () => dialog.remove() });
    dialog.innerHTML = `<form method="dialog">Scroll to see all of it.<button>Close</button></form>
      <div tabindex="0" autofocus></div>`;
    dialog.lastChild.append(Object.assign(new Image(), { src, alt }));
    dialog.onkeydown = (event) => event.stopPropagation(); // or Sphinx takes Esc for itself
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close()); // on the backdrop
    dialog.showModal();
  }

  const buttonOf = (figure) => (figure.nextElementSibling?.matches(".enlarge") ? figure.nextElementSibling : null);

  function update() {
    for (const figure of document.querySelectorAll(FIGURES)) {
      const isShrunk = figure.clientWidth > 0 && figure.clientWidth < SHRUNK * imageOf(figure).naturalWidth;
      if (isShrunk && !buttonOf(figure)) {
        figure.insertAdjacentHTML("afterend", '<button class="enlarge">Enlarge the figure</button>');
      }
      buttonOf(figure)?.toggleAttribute("hidden", !isShrunk);
    }
    for (const formula of document.querySelectorAll("div.math")) {
      if (formula.scrollWidth > formula.clientWidth) formula.tabIndex = 0;
      else formula.removeAttribute("tabindex");
    }
  }

  addEventListener("click", ({ target }) => {
    if (target.matches(".enlarge")) enlarge(target.previousElementSibling);
    else if (target.matches("img") && buttonOf(target)?.hidden === false) enlarge(target);
  });
  addEventListener("resize", update);
  document.addEventListener("load", ({ target }) => target.matches("img") && update(), true);
  addEventListener("load", () => window.MathJax?.Hub?.Register.StartupHook("End", update));
  // The theme lets a keyboard reach the code and tables that scroll, and looks for them again at a resize.
  document.addEventListener("toggle", () => dispatchEvent(new Event("resize")), true);
})();

// A search result quotes the page's own text, but nothing that is folded, and no quiz: they hold answers.
addEventListener("DOMContentLoaded", () => {
  if (typeof Search === "undefined") return; // Sphinx defines it on the page of results
  const { makeSearchSummary } = Search;
  Search.makeSearchSummary = (html, stems, anchor) => {
    const article = new DOMParser().parseFromString(html, "text/html").querySelector(".bd-article");
    for (const part of article.querySelectorAll("details, .lab-quiz, .lab-exercise")) part.remove();
    const starts = [...stems].map((stem) => stem.replace(/i$/, "")); // the stem of "entropy" is "entropi"
    return makeSearchSummary(`<main role="main">${article.innerHTML}</main>`, starts, anchor);
  };
});
