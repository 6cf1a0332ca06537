// MathJax measures what it sets, so the slides are hidden from each other only once it has finished.
MathJax.Hub.processSectionDelay = 0;
MathJax.Hub.Register.StartupHook("End", () => {
  document.getElementById("deck").classList.add("reveal");
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    controls: false,
    hash: true,
    keyboardCondition: ({ key, target }) => !(key === " " && target?.matches?.("button, summary")),
    slideNumber: "c/t",
    transition: "none",
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    plugins: [RevealNotes],
  });
});

// Many clickers have a button that sends F5 and Esc by turns. So neither may reload, or open the overview.
const CLICKER = {
  PageDown: () => Reveal.next(),
  PageUp: () => Reveal.prev(),
  b: () => Reveal.togglePause(),
  B: () => Reveal.togglePause(),
  ".": () => Reveal.togglePause(),
  F5: ({ view }) => view === top && document.documentElement.requestFullscreen(),
  Escape: () => (Reveal.toggleOverview(false), Reveal.toggleHelp(false)),
};

/** These keys work whichever control has the focus. On a blank screen, they only bring the slide back. */
function onClicker(event) {
  if (event.ctrlKey || event.altKey || event.metaKey || !CLICKER[event.key]) return;
  event.preventDefault();
  event.stopPropagation();
  if (Reveal.isPaused()) Reveal.togglePause();
  else CLICKER[event.key](event);
}
addEventListener("keydown", onClicker, true);

// The speaker's window holds this deck again, in a frame. What is chosen in one is shown in the other.
let speaker;
function tell(change) {
  const other = window === top ? speaker?.frames[0] : top.opener;
  other?.postMessage(JSON.stringify({ classifierlab: change }), "*"); // a file has no origin to name
}

const options = [...document.querySelectorAll(".option")];
const explorers = [...document.querySelectorAll("recorded-explorer")];
function show({ option, chosen, explorer, setting }) {
  options[option]?.classList.toggle("chosen", chosen);
  explorers[explorer]?.go(explorers[explorer].near(setting));
}

options.forEach((button, option) => {
  button.onclick = ({ detail: clicks }) => {
    const change = { option, chosen: !button.classList.contains("chosen") };
    show(change);
    tell(change);
    document.getElementById("spoken").textContent = change.chosen ? button.querySelector(".why").textContent : "";
    if (clicks > 0) button.blur(); // so that Space moves on; a keyboard keeps its place
  };
});
addEventListener("explorer-moved", ({ target, detail }) => tell({ explorer: explorers.indexOf(target), setting: detail }));

function greet(newSpeaker) {
  speaker = newSpeaker;
  speaker.addEventListener("keydown", onClicker, true);
  // It is sent the notes without the styles that their formulae need.
  for (const style of document.head.querySelectorAll("style")) speaker.document.head.append(style.cloneNode(true));
}

addEventListener("message", ({ source, data }) => {
  if (String(data).startsWith('{"classifierlab"')) show(JSON.parse(data).classifierlab);
  else if (String(data).includes('"reveal-notes"') && source !== speaker) greet(source);
});
