(() => {
  // A lesson, its practice and its solutions share a file name. A tab's tooltip has the whole path.
  const FOLDERS = { "exercises/": "Practice", "exercises/solutions/": "Solutions" };
  const STYLES = Object.entries(FOLDERS).map(
    ([folder, word]) => `.lm-TabBar-tab[title*=": ${folder}"] .lm-TabBar-tabLabel::before {
      content: "${word}: ";
      font-weight: bold;
    }`,
  );

  // Only these cells run by themselves, so opening a notebook never runs anything else. See own_pages.py.
  const IMPORT = "import classifierlab as cl\n\n";
  const PAGES = {
    "home.ipynb": { code: `# Run this cell to bring the page up to date.\n${IMPORT}cl.home()`, everyVisit: true },
    "review.ipynb": { code: `# Run this cell for a new review.\n${IMPORT}cl.review()`, everyVisit: false },
  };
  const lastRun = new WeakMap(); // for each open page, the day on which it ran

  async function refresh(panel) {
    const page = PAGES[panel?.context?.path];
    if (!page || !panel.content.widgets) return;
    await Promise.all([panel.context.ready, panel.sessionContext.ready]);
    const cell = panel.content.widgets.find((each) => each.model.sharedModel.getSource() === page.code);
    const today = new Date().toDateString();
    if (!cell?.outputArea || (!page.everyVisit && lastRun.get(panel) === today)) return;
    lastRun.set(panel, today);
    await (page.everyVisit ? replaceOutput : run)(cell, panel.sessionContext);
    if (panel.context.contentsModel?.writable) await panel.context.save();
  }

  const run = (cell, session) => cell.constructor.execute(cell, session);

  /** Unlike running the cell, this leaves the old page in view until the new one is there. */
  async function replaceOutput(cell, session) {
    const outputs = [];
    const future = session.session?.kernel?.requestExecute({ code: cell.model.sharedModel.getSource() });
    if (!future) return;
    future.onIOPub = ({ header, content }) => {
      if (["stream", "execute_result", "error"].includes(header.msg_type)) {
        outputs.push({ output_type: header.msg_type, ...content });
      }
    };
    await future.done;
    cell.model.outputs.fromJSON(outputs);
  }

  function activate(app) {
    document.head.append(Object.assign(document.createElement("style"), { textContent: STYLES.join("\n") }));
    app.shell.currentChanged.connect((_, { newValue }) => refresh(newValue));
  }

  // JupyterLab loads an extension from an object of this shape. It imports nothing, so it needs no bundler.
  const plugin = { id: "classifierlab-home:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["classifierlab-home"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
