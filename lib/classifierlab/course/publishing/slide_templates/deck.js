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
    slideNumber: "c/t",
    transition: "none",
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    plugins: [RevealNotes],
  });
});

for (const option of document.querySelectorAll(".option")) {
  option.onclick = () => {
    option.classList.toggle("chosen");
    option.blur(); // so that Space moves on
  };
}

// The speaker's window is sent the notes without the styles that their formulae need.
const styled = new WeakSet();
addEventListener("message", ({ source, data }) => {
  if (!String(data).includes('"reveal-notes"') || styled.has(source)) return;
  styled.add(source);
  for (const style of document.head.querySelectorAll("style")) source.document.head.append(style.cloneNode(true));
});
