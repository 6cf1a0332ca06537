// jupyterlab-deck clears the screen; this chooses what is on it, by the rules of the exported decks.
// Version 0.2 by itself shows no cell of slide type "-", jumps over a subslide that is a single cell,
// and listens for keys on an element that no longer has the focus.
(() => {
  const STYLES = new URL("live.css", document.currentScript.src);
  const [SMALLEST, LARGEST] = [0.8, 1.35]; // a figure's size, against the size that it was drawn at
  const MOVES = {
    " ": 1, ArrowRight: 1, ArrowDown: 1, PageDown: 1, End: Infinity,
    ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity,
  };

  const kind = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
  const source = (cell) => cell.model.sharedModel.getSource();
  const heading = (cell) => cell.model.type === "markdown" && source(cell).match(/^#+ (.*)/)?.[1];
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
    const room = sheet.closest(".jp-WindowedPanel-outer").clientHeight - text - 1;
    const pixel = Math.min(innerWidth / 1280, innerHeight / 720);
    const scale = Math.min(Math.max(room / total((figure) => figure.naturalHeight), SMALLEST * pixel), LARGEST * pixel);
    for (const figure of figures) figure.style.setProperty("--width", `${Math.floor(figure.naturalWidth * scale)}px`);
  }

  function move(notebook, by) {
    const steps = starts(notebook, "slide", "subslide", "fragment");
    const now = steps.findLastIndex((start) => start <= notebook.activeCellIndex);
    notebook.mode = "command";
    notebook.activeCellIndex = steps[Math.min(Math.max(now + by, 0), steps.length - 1)];
    notebook.deselectAll();
    notebook.activeCell.node.focus();
  }

  /** Whether the focused control needs this key itself. A presenter's clicker always turns the slide. */
  function isTaken({ key, target }) {
    if (target.closest(".jp-Dialog, .lm-Menu, .cm-editor, input:not([type=checkbox]), textarea")) return true;
    if (key.startsWith("Page")) return false;
    return target.closest(key === " " ? "button, input, select, summary" : "select, .noUi-handle");
  }

  function activate(app) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: STYLES }));
    const presented = () => {
      const notebook = app.shell.currentWidget?.content;
      return document.body.dataset.jpDeckMode && notebook?.activeCell ? notebook : null;
    };
    const refresh = () => presented() && show(presented());
    const resizes = new ResizeObserver(() => requestAnimationFrame(refresh));

    async function follow() {
      await app.shell.currentWidget?.context?.ready;
      presented()?.activeCellChanged.connect(refresh);
      if (presented()) resizes.observe(sheetOf(presented()));
      refresh();
    }
    new MutationObserver(follow).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });
    app.shell.currentChanged.connect(follow);
    addEventListener("resize", refresh);
    document.addEventListener("load", refresh, true); // of a figure

    function turn(event, by) {
      event.preventDefault();
      event.stopPropagation();
      move(presented(), by);
    }
    addEventListener("keydown", (event) => {
      const by = event.key === " " && event.shiftKey ? -1 : MOVES[event.key];
      const plain = !(event.ctrlKey || event.altKey || event.metaKey);
      if (by && plain && presented() && !isTaken(event)) turn(event, by);
    }, true);
    addEventListener("click", (event) => {
      const arrow = event.target.closest(".jp-deck-mod-direction-forward, .jp-deck-mod-direction-back");
      if (arrow && presented()) turn(event, arrow.matches(".jp-deck-mod-direction-back") ? -1 : 1);
    }, true);
  }

  // JupyterLab loads an extension from an object of this shape. It imports nothing, so it needs no bundler.
  const plugin = { id: "classifierlab-slides:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["classifierlab-slides"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
