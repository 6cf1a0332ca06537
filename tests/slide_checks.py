"""Opens an exported deck in a browser, and measures its slides."""

from page_checks import violations

IN_A_COLUMN = """
html, body, .reveal, .slides { height: auto !important; overflow: visible !important; }
.slides, .slides > section { position: relative !important; inset: 0 !important; transform: none !important; }
.slides > section { display: block !important; }
.reveal > :not(.slides) { display: none !important; }
"""

# Each slide at its fullest, with every answer open, against the room inside its margins.
MEASURE = """() => Reveal.getSlides().map((slide, number) => {
  Reveal.slide(number);
  const sheet = slide.querySelector(".sheet"), options = sheet.querySelectorAll(".option");
  options.forEach((option) => option.classList.add("chosen"));
  const room = sheet.getBoundingClientRect();
  const parts = [...sheet.querySelectorAll(":scope > *, .fragment > *, table, .MathJax nobr")];
  const boxes = parts.map((part) => part.getBoundingClientRect()).filter((box) => box.height > 0);
  const over = (side) => Math.round(Math.max(0, ...boxes.map((box) => box[side] - room[side])));
  options.forEach((option) => option.classList.remove("chosen"));
  return { number: number + 1, ...slide.dataset, tall: over("bottom"), wide: over("right") };
})"""


def open_deck(page, file):
    page.goto(file.as_uri())
    page.wait_for_selector(".reveal.ready")


def overflows(page):
    """A line for each slide that does not fit."""
    return [
        f"slide {slide['number']}, from cell {slide['cell']} ({slide['words']}): {slide[way]} px too {way}"
        for slide in page.evaluate(MEASURE)
        for way in ("tall", "wide")
        if slide[way] > 1
    ]


def violations_of_all_slides(page):
    """Axe looks only at what is in view, so the slides are first set one below another, with answers open."""
    page.add_style_tag(content=IN_A_COLUMN)
    page.evaluate("""() => {
      for (const slide of Reveal.getSlides()) {
        Object.assign(slide, { className: "present", hidden: false, ariaHidden: null });
      }
      for (const step of document.querySelectorAll(".fragment")) step.classList.add("visible");
      for (const option of document.querySelectorAll(".option")) option.classList.add("chosen");
    }""")
    return violations(page)
