// jupyterlab-deck clears the screen; this chooses what is on it, by the rules of the exported decks.
// Version 0.2 by itself shows no cell of slide type "-", jumps over a subslide that is a single cell,
// and listens for keys on an element that no longer has the focus.
(() => {
  const STYLES = new URL("live.css", document.currentScript.src);
  const [SMALLEST, LARGEST] = [0.8, 1.35]; // a figure's size, against the size that it was drawn at
  const BLANK = "data-blank-screen";
  const MOVES = {
    " ": 1, ArrowRight: 1, ArrowDown: 1, PageDown: 1, End: Infinity,
    ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity,
  };

  const kind = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
  const source = (cell) => cell.model.sharedModel.getSource();
  const heading = (cell) => cell.model.type === "markdown" && source(cell).match(/^#+ (.*)/)?.[1];
  const roomOf = (notebook) => notebook.node.querySelector(".jp-WindowedPanel-outer");
  const sheetOf = (notebook) => notebook.node.querySelector(".jp-WindowedPanel-viewport");

  function showsCode(cell) {
    const tags = cell.model.getMetadata("tags") ?? [];
    const pictured = cell.model.getMetadata("alt") || source(cell).startsWith("cl.quiz(");
    return tags.includes("show-code") || !(tags.includes("hide-code") || tags.includes("hide-input") || pictured);
  }

  /** The indices of the cells that begin one of these kinds of step. The first cell always does. */
  function starts(notebook, ...kinds) {
    return notebook.widgets.flatMap((cell, index) => (index === 0 || kinds.includes(kind(cell)) ? [index] : []));
  }

  /** A clicker cannot open a folded answer. The file is not told, and `refold` goes back to what it says. */
  function unfold(cell) {
    if (cell.model.type !== "code") return;
    cell.syncCollapse = false;
    cell.outputHidden = false;
    if (showsCode(cell)) cell.inputHidden = false;
  }
  const refold = (cell) => (cell.syncCollapse = true);

  /** Mark the cells of the active cell's slide, for live.css. */
  function show(notebook) {
    const active = notebook.activeCellIndex;
    const slides = starts(notebook, "slide", "subslide");
    const number = slides.findLastIndex((start) => start <= active);
    const [first, end = Infinity] = slides.slice(number);
    const waiting = starts(notebook, "fragment").find((start) => start > active) ?? Infinity;
    notebook.widgets.forEach((cell, index) => {
      const here = first <= index && index < end && !["notes", "skip"].includes(kind(cell));
      cell.node.dataset.slide = !here ? "off" : index < waiting ? "on" : "waiting";
      cell.node.dataset.code = showsCode(cell);
      if (here) unfold(cell);
    });
    const headings = slides.slice(0, number + 1).map((start) => heading(notebook.widgets[start]));
    notebook.node.dataset.section = headings.at(-1) ? "" : (headings.findLast(Boolean) ?? "");
    notebook.node.dataset.number = `${number + 1} / ${slides.length}`;
    fitFigures(notebook);
  }

  /** Give the slide's figures the room that its text leaves. */
  function fitFigures(notebook) {
    const sheet = sheetOf(notebook);
    const figures = [...sheet.querySelectorAll('.jp-CodeCell:not([data-slide="off"]) img')];
    if (figures.length === 0 || !figures.every((figure) => figure.naturalWidth)) return;
    const total = (measure) => figures.reduce((sum, figure) => sum + measure(figure), 0);
    const text = sheet.offsetHeight - total((figure) => figure.height);
    const room = roomOf(notebook).clientHeight - text - 1;
    const pixel = Math.min(innerWidth / 1280, innerHeight / 720);
    const scale = Math.min(Math.max(room / total((figure) => figure.naturalHeight), SMALLEST * pixel), LARGEST * pixel);
    for (const figure of figures) figure.style.setProperty("--width", `${Math.floor(figure.naturalWidth * scale)}px`);
  }

  /** Show more of a slide that is too full. False if there is no more in this direction. */
  function scroll(room, by) {
    const left = by > 0 ? room.scrollHeight - room.clientHeight - room.scrollTop : room.scrollTop;
    if (left > 2) room.scrollTop += by * 0.8 * room.clientHeight;
    return left > 2;
  }

  /** Let a quiz among these cells take a step. False if none has one left. */
  function stepQuiz(cells, by) {
    const step = () => new CustomEvent("classifierlab-step", { detail: by, cancelable: true });
    const quizzes = cells.flatMap((cell) => [...cell.node.querySelectorAll(".classifierlab-quiz")]);
    return quizzes.some((quiz) => quiz.checkVisibility() && !quiz.dispatchEvent(step()));
  }

  function stopEditing(notebook) {
    notebook.mode = "command";
    if (notebook.activeCell.model.type === "markdown") notebook.activeCell.rendered = true;
    notebook.activeCell.node.focus({ preventScroll: true });
  }

  function move(notebook, by) {
    const steps = starts(notebook, "slide", "subslide", "fragment");
    const now = steps.findLastIndex((start) => start <= notebook.activeCellIndex);
    const cells = notebook.widgets.slice(steps[now], steps[now + 1]);
    stopEditing(notebook);
    if (isFinite(by) && (scroll(roomOf(notebook), by) || stepQuiz(cells, by))) return;
    const slide = notebook.node.dataset.number;
    notebook.activeCellIndex = steps[Math.min(Math.max(now + by, 0), steps.length - 1)];
    notebook.deselectAll();
    stopEditing(notebook);
    if (notebook.node.dataset.number !== slide) roomOf(notebook).scrollTop = 0;
  }

  /** Whether this key is for the focused control, or is one of JupyterLab's that a talk needs. */
  function isTaken({ key, target, ctrlKey, metaKey }) {
    if (key === "F5") return false;
    if (target.closest(".jp-Dialog, .lm-Menu")) return true;
    if (key.startsWith("Page")) return false;
    if (target.closest(".cm-editor, input:not([type=checkbox]), textarea, [contenteditable=true]")) return true;
    if (ctrlKey || metaKey) return key === "Enter" || key === "s"; // run, and save
    return key in MOVES && target.closest(key === " " ? "button, input, select, summary" : "select, .noUi-handle");
  }

  /** What a presenter's key does, if anything. On a blank screen, it only brings the slide back. */
  function actionOf({ key, shiftKey }, notebook, commands) {
    const by = key === " " && shiftKey ? -1 : MOVES[key];
    const blanks = ["b", "B", "."].includes(key);
    const isBlank = document.body.hasAttribute(BLANK);
    if (blanks || (isBlank && (by || key === "Escape" || key === "F5"))) return () => document.body.toggleAttribute(BLANK);
    if (by) return () => move(notebook, by);
    if (key === "F5") return () => document.documentElement.requestFullscreen();
    if (key === "Enter" && shiftKey) return () => commands.execute("notebook:run-cell");
    if (key === "Escape" && shiftKey) return () => commands.execute("deck:stop");
  }

  function activate(app) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: STYLES }));
    const presented = () => {
      const notebook = app.shell.currentWidget?.content;
      return document.body.dataset.jpDeckMode && notebook?.activeCell ? notebook : null;
    };
    const refresh = () => presented() && show(presented());
    const resizes = new ResizeObserver(() => requestAnimationFrame(refresh));

    let followed = null;
    async function follow() {
      await app.shell.currentWidget?.context?.ready;
      const notebook = presented();
      if (notebook === followed) return;
      document.body.removeAttribute(BLANK);
      followed?.widgets.forEach(refold);
      followed = notebook;
      if (!notebook) return;
      notebook.activeCellChanged.connect(refresh);
      resizes.observe(sheetOf(notebook));
      show(notebook);
      stopEditing(notebook);
    }
    new MutationObserver(follow).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });
    app.shell.currentChanged.connect(follow);
    addEventListener("resize", refresh);
    document.addEventListener("load", refresh, true); // of a figure

    // JupyterLab sees no other key, since most of its shortcuts add, delete or change cells.
    addEventListener("keydown", (event) => {
      if (!presented() || isTaken(event)) return;
      event.stopImmediatePropagation();
      const plain = !(event.ctrlKey || event.altKey || event.metaKey);
      const action = plain && actionOf(event, presented(), app.commands);
      if (!action) return;
      event.preventDefault();
      action();
    }, true);
    addEventListener("click", (event) => {
      const arrow = event.target.closest(".jp-deck-mod-direction-forward, .jp-deck-mod-direction-back");
      if (!arrow || !presented()) return;
      event.preventDefault();
      event.stopPropagation();
      move(presented(), arrow.matches(".jp-deck-mod-direction-back") ? -1 : 1);
    }, true);
  }

  // JupyterLab loads an extension from an object of this shape. It imports nothing, so it needs no bundler.
  const plugin = { id: "classifierlab-slides:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["classifierlab-slides"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
