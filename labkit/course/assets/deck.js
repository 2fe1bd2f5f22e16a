// Fit each slide to its sheet, then start reveal.js. Nothing is ever made smaller than the last
// of these sizes: a slide that is still too full is split in two.
const TEXT_SIZES = [32, 30, 28, 26, 24];
const FIGURE_ZOOMS = [1.4, 1.3, 1.2, 1.1, 1, 0.9];

const LAYOUTS = TEXT_SIZES.flatMap((text) =>
  FIGURE_ZOOMS.flatMap((zoom) => [false, true].map((beside) => ({ text, zoom, beside }))),
).sort((a, b) => merit(b) - merit(a));

// A large figure is worth more than large text, and one column is easier to read than two.
function merit({ text, zoom, beside }) {
  return text + 25 * zoom - (beside ? 5 : 0);
}

function overflows(element) {
  return element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
}

// Leave the slide in the best layout that fits, or else in the smallest. Say whether it fits.
function arrange(slide) {
  const body = slide.querySelector(".body");
  const canSitBeside = body.querySelector(":scope > * + :is(figure:not(.frames), .output):last-child");
  const apply = ({ text, zoom, beside }) => {
    slide.style.setProperty("--text", `${text}px`);
    slide.style.setProperty("--zoom", zoom);
    body.classList.toggle("beside", beside);
    return !overflows(body) && !(beside && [...body.children].some(isTooWide));
  };
  const layouts = LAYOUTS.filter((layout) => canSitBeside || !layout.beside);
  return layouts.some(apply) || apply(layouts.findLast((layout) => !layout.beside));
}

function isTooWide(element) {
  return element.scrollWidth > element.clientWidth;
}

// Move blocks from the end to a new slide until the rest fits. Code stays with its output if
// there is prose to leave behind.
function split(slide) {
  const body = slide.querySelector(".body");
  const next = slide.cloneNode(true);
  const rest = next.querySelector(".body");
  next.className = "continued";
  rest.replaceChildren();
  const partsCodeFromOutput = () =>
    body.lastElementChild.matches("pre") && rest.firstElementChild.matches(".output");
  do rest.prepend(body.lastElementChild);
  while (body.children.length > 1 && (partsCodeFromOutput() || !arrange(slide)));
  // Turning to the new slide is a step already.
  if (rest.firstElementChild.matches(".fragment")) {
    for (const block of rest.children) block.classList.remove("fragment");
  }
  arrange(slide);
  slide.after(next);
}

// The blocks of a step appear together, but they are laid out and split one by one.
function loosen(step) {
  for (const block of step.children) {
    block.classList.add(...step.classList);
    block.dataset.fragmentIndex = 0;
  }
  step.replaceWith(...step.children);
}

function numberSlides() {
  for (const [part, label] of [[":not([data-home])", ""], ["[data-home]", "For home "]]) {
    document.querySelectorAll(`section${part} > .sheet`).forEach((sheet, place, sheets) => {
      sheet.dataset.number = `${label}${place + 1} / ${sheets.length}`;
    });
  }
}

// reveal.js ignores keys while a slider has the focus, and a clicker must always turn the page.
addEventListener("keydown", ({ key }) => key.startsWith("Page") && document.activeElement.blur(), true);
addEventListener("click", () => document.activeElement.blur());

async function start() {
  await Promise.all([...document.fonts].map((font) => font.load()));
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  document.querySelectorAll(".body > .fragment").forEach(loosen);
  for (let slide = document.querySelector("section"); slide; slide = slide.nextElementSibling) {
    slide.style.display = "block";
    if (!arrange(slide) && slide.querySelector(".body").children.length > 1) split(slide);
    slide.style.display = "";
  }
  numberSlides();
  const code = () => Reveal.getCurrentSlide().querySelector("details.code");
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    controls: false,
    hash: true,
    keyboard: { 67: () => code()?.toggleAttribute("open") },
    pdfSeparateFragments: false,
    transition: "none",
    scrollActivationWidth: null,
    plugins: [RevealNotes],
  });
}

start();
