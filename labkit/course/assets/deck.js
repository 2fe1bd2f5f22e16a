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
  const canSitBeside = body.querySelector(":scope > * + :is(figure, .output):last-child");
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
  arrange(slide);
  slide.after(next);
}

async function start() {
  await Promise.all([...document.fonts].map((font) => font.load()));
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  for (let slide = document.querySelector("section"); slide; slide = slide.nextElementSibling) {
    slide.style.display = "block";
    if (!arrange(slide) && slide.querySelector(".body").children.length > 1) split(slide);
    slide.style.display = "";
  }
  await Reveal.initialize({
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
    plugins: [RevealNotes],
  });
}

start();
