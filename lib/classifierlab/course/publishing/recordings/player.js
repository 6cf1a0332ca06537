// Plays a recorded explorer: its controls choose among frames, each a setting, a picture and a caption.
// Every explorer on a page names this script, and the first to run it serves them all.
if (!customElements.get("recorded-explorer")) {
  const FOLDER = document.currentScript.src;
  const MOST_CLICKER_STEPS = 12; // a clicker goes through a stepper that has no more steps left than this
  const OWN_KEYS = /^(Arrow\w+|Home|End|Enter|Tab|Shift|Alt| )$/;

  const make = (tag, properties = {}, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  const pictures = new Map(); // which keeps them in the browser's memory
  function load({ picture }) {
    if (!pictures.has(picture)) {
      const image = make("img", { src: new URL(picture, FOLDER) });
      const loaded = new Promise((resolve, reject) => {
        image.onload = () => resolve(image);
        image.onerror = reject;
      });
      loaded.catch(() => pictures.delete(picture)); // so that the next move tries again
      pictures.set(picture, loaded);
    }
    return pictures.get(picture);
  }

  /** The values that a control has in the frames that agree with this setting on the controls before it. */
  function choices({ frames, order }, setting, label) {
    const before = order.slice(0, order.indexOf(label));
    const alike = frames.filter((frame) => before.every((other) => frame.setting[other] === setting[other]));
    return [...new Set(alike.map((frame) => frame.setting[label]))];
  }

  /** The frame nearest to a setting. A list may shorten a stepper, so the controls are settled in order. */
  function nearest({ frames, order }, setting) {
    for (const label of order) {
      const wanted = setting[label];
      const gap = ({ setting: { [label]: value } }) =>
        typeof wanted === "number" ? Math.abs(value - wanted) : Number(value !== wanted);
      const best = frames.reduce((a, b) => (gap(b) < gap(a) ? b : a)).setting[label];
      frames = frames.filter((frame) => frame.setting[label] === best);
    }
    return frames[0];
  }

  // Each kind of control is built from its description and a function to call with a new value.
  // It gives its element, and a function that shows a value among those on offer.
  function choice({ label }, choose) {
    const list = make("select", { onchange: () => choose(list.value) });
    function show(value, values) {
      if (String([...list.options].map((option) => option.value)) !== String(values))
        list.replaceChildren(...values.map((text) => new Option(text, text)));
      list.value = value;
    }
    return { element: make("label", {}, make("span", {}, label), list), show };
  }

  function tickBox({ label }, choose) {
    const box = make("input", { type: "checkbox", onchange: () => choose(box.checked) });
    function show(value, values) {
      Object.assign(box, { checked: value, disabled: values.length < 2 });
    }
    return { element: make("label", {}, box, make("span", {}, label)), show };
  }

  function slider({ label, kind, widest }, choose) {
    let offered = [];
    const range = make("input", { type: "range", min: 0, oninput: () => choose(offered[range.value]) });
    const readout = make("span", { className: "explorer-value" });
    readout.setAttribute("aria-hidden", true);
    readout.style.minWidth = `${widest}ch`;
    const element = make("div", {}, make("label", {}, make("span", {}, label), range, readout));
    const next = (by) => offered[range.valueAsNumber + by];
    const buttons = (kind === "stepper" ? [["◀ Back", -1], ["Next ▶", 1]] : []).map(([text, by]) => {
      const button = make("button", { type: "button" }, text);
      button.setAttribute("aria-label", `${by < 0 ? "Back" : "Next"}: ${label}`);
      button.onclick = () => next(by) !== undefined && choose(next(by));
      return [element.appendChild(button), by];
    });
    function show(value, values) {
      offered = values;
      Object.assign(range, { max: values.length - 1, value: values.indexOf(value) });
      readout.textContent = String(value).replace("-", "−");
      range.setAttribute("aria-valuetext", readout.textContent);
      // A button that was really disabled would lose the keyboard's focus.
      for (const [button, by] of buttons) button.setAttribute("aria-disabled", next(by) === undefined);
    }
    return { element, show };
  }

  const KINDS = { choice, switch: tickBox, slider, stepper: slider };

  class RecordedExplorer extends HTMLElement {
    connectedCallback() {
      if (this.recording) return;
      const recording = (this.recording = JSON.parse(this.querySelector("[type='application/json']").text));
      this.frame = recording.frames[0];
      this.caption = this.querySelector("[aria-live]");
      this.controls = recording.controls.map((control) => {
        const widest = Math.max(...recording.frames.map((frame) => String(frame.setting[control.label]).length));
        const choose = (value) => this.choose({ [control.label]: value });
        return { ...control, ...KINDS[control.kind]({ ...control, widest }, choose) };
      });
      this.prepend(make("div", { className: "explorer-controls" }, ...this.controls.map((c) => c.element)));
      this.addParts();
      this.addWords();
      this.showControls();
      for (const touch of ["pointerenter", "focusin"]) this.addEventListener(touch, () => this.preload());
      if (this.closest(".slides")) this.joinDeck();
    }

    /** The same picture again, in parts that a narrow screen shows one below the other. */
    addParts() {
      const { cuts, size, clicks } = this.recording;
      const whole = this.querySelector("img");
      const edges = [0, ...cuts, size[0]];
      const parts = (cuts.length ? edges.slice(1) : []).map((right, n) => {
        const part = make("img", { src: whole.src, alt: n ? "" : whole.alt });
        part.style.cssText = `--left: ${edges[n]}; --part: ${right - edges[n]}`;
        return part;
      });
      if (parts.length) whole.before(make("div", { className: "explorer-parts" }, ...parts));
      if (!clicks.length) return;
      this.classList.add("explorer-clickable");
      for (const image of this.querySelectorAll("img")) image.onclick = (event) => this.clicked(event);
    }

    clicked(event) {
      event.stopPropagation(); // or the site enlarges the picture
      const { target, offsetX, offsetY } = event;
      const { clicks, size } = this.recording;
      const scale = target.clientHeight / size[1];
      const margin = (target.clientWidth - scale * size[0]) / 2; // on a slide
      const left = target.style.getPropertyValue("--left"); // of a part
      const across = (left ? Number(left) + offsetX / scale : (offsetX - margin) / scale) / size[0];
      const down = offsetY / target.clientHeight;
      const side = Math.sqrt(clicks.length);
      const setting = across >= 0 && across < 1 && clicks[Math.floor(down * side) * side + Math.floor(across * side)];
      if (setting) this.choose(setting);
    }

    /** What was done at this step of a walk-through, and the caption. */
    words({ setting, caption }) {
      const { walk, order } = this.recording;
      if (!walk.length) return [caption];
      return [make("b", {}, walk[setting[order[0]] - 1] ?? "Press Next to begin."), " ", caption];
    }

    addWords() {
      const { frames, walk, thinned } = this.recording;
      const length = (frame) => make("div", {}, ...this.words(frame)).textContent.length;
      const longest = frames.reduce((a, b) => (length(b) > length(a) ? b : a));
      this.caption.after(make("div", { className: "explorer-room" }, ...this.words(longest))); // so nothing jumps
      this.classList.toggle("explorer-walk", walk.length > 0);
      if (walk.length) this.caption.replaceChildren(...this.words(this.frame));
      this.querySelector(".explorer-note").textContent = [
        walk.length
          ? "A walk-through, recorded from the course's code: Next makes each click for you."
          : "Recorded from the course's code, not from yours, so there is no cell to run.",
        thinned || walk.length ? "In Jupyter, you can try more." : "",
      ].join(" ");
    }

    /** In the order of the list, or from low to high. */
    values({ label, options }) {
      const place = (value) => (typeof value === "string" ? options.indexOf(value) : Number(value));
      return choices(this.recording, this.frame.setting, label).sort((a, b) => place(a) - place(b));
    }

    showControls() {
      for (const control of this.controls) control.show(this.frame.setting[control.label], this.values(control));
    }

    near(changes) {
      return nearest(this.recording, { ...this.frame.setting, ...changes });
    }

    /** Fetch the pictures that are a move or two away. */
    preload() {
      for (const control of this.controls) {
        const values = this.values(control);
        const here = values.indexOf(this.frame.setting[control.label]);
        const close = control.kind === "choice" ? values : values.slice(Math.max(0, here - 3), here + 4);
        for (const value of close) load(this.near({ [control.label]: value }));
      }
    }

    /** What the reader does. A deck passes it on to its other windows. */
    choose(changes) {
      this.go(this.near(changes));
      this.dispatchEvent(new CustomEvent("explorer-moved", { bubbles: true, detail: this.frame.setting }));
    }

    /** The picture and its caption change together, once the picture is here. */
    async go(frame) {
      this.frame = frame;
      this.showControls();
      const loading = load(frame).catch(() => null);
      const turn = (this.asked = (this.asked ?? 0) + 1);
      const picture = await loading;
      if (turn < this.shown) return; // overtaken by a later move
      this.shown = turn;
      this.classList.toggle("explorer-failed", !picture);
      if (picture) for (const image of this.querySelectorAll("img")) image.src = picture.src;
      const missing = picture ? [] : ["The picture could not be loaded. "];
      this.caption.replaceChildren(...missing, ...this.words(frame));
      if (turn === this.asked) this.preload();
    }

    joinDeck() {
      // reveal.js leaves all keys to a focused control. It keeps only its own, and none after a click.
      let pointed = false;
      this.addEventListener("keydown", (event) => {
        pointed = false;
        if (OWN_KEYS.test(event.key)) event.stopPropagation();
        else event.target.blur();
      });
      this.addEventListener("pointerdown", () => (pointed = true));
      this.addEventListener("change", ({ target }) => pointed && target.blur());
      this.addEventListener("click", ({ target }) => pointed && target.matches("input, button") && target.blur());

      // Each step that is left becomes an empty fragment, so a clicker goes through them, and back.
      const stepper = this.controls.find((control) => control.kind === "stepper");
      const steps = stepper ? this.values(stepper).filter((step) => step >= this.frame.setting[stepper.label]) : [];
      if (steps.length - 1 > MOST_CLICKER_STEPS) return;
      const marks = steps.slice(1).map(() => this.appendChild(make("span", { className: "fragment custom" })));
      let reached = 0;
      const follow = new MutationObserver(() => {
        const count = marks.filter((mark) => mark.classList.contains("visible")).length;
        if (count !== reached) this.go(this.near({ [stepper.label]: steps[(reached = count)] }));
      });
      for (const mark of marks) follow.observe(mark, { attributeFilter: ["class"] });
    }
  }

  customElements.define("recorded-explorer", RecordedExplorer);
}
