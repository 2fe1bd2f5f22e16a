// Visit every slide with all of its steps shown, and list what a room could not see or read.
([smallestProse, smallestText, smallestZoom]) => {
  const faults = [];
  Reveal.getSlides().forEach((slide, index) => {
    Reveal.slide(index, 0, Infinity);
    const words = slide.querySelector(".body").innerText.slice(0, 70);
    const found = new Set();
    const frame = slide.querySelector(".body").getBoundingClientRect();
    if (frame.right > 1280 || frame.bottom > 720) found.add("is larger than the screen");
    const checkBox = (box) => {
      const past = Math.max(box.right - frame.right, box.bottom - frame.bottom, frame.left - box.left);
      if (box.width && past > 1) found.add("overflows");
    };
    const texts = document.createTreeWalker(slide.querySelector(".body"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const parent = texts.currentNode.parentElement;
      if (!texts.currentNode.data.trim() || !parent.checkVisibility()) continue;
      const range = new Range();
      range.selectNode(texts.currentNode);
      checkBox((parent.closest("math") ?? range).getBoundingClientRect());
      // Subscripts are small by nature, so maths is measured as a whole.
      const size = parseFloat(getComputedStyle(parent.closest("math, sub, sup")?.parentElement ?? parent).fontSize);
      const least = parent.closest("pre, code, table, .output") ? smallestText : smallestProse;
      if (size < least) found.add(`has text of ${size}px`);
      if (parent.closest("math") && parent.textContent.includes("\\")) found.add(`has raw ${parent.textContent}`);
      if (!parent.closest("pre, code, .output") && /\$.*[\\_^]/.test(texts.currentNode.data)) found.add("has raw maths");
    }
    for (const image of slide.querySelectorAll("figure img")) {
      checkBox(image.getBoundingClientRect());
      if (image.width < Math.floor(smallestZoom * image.naturalWidth)) found.add("has a shrunken figure");
      if (!image.alt) found.add("has no alt text");
    }
    if (slide.querySelector(".fragment:not(.visible)")) found.add("has a step that never shows");
    faults.push(...[...found].map((fault) => `slide ${index + 1} ${fault}: ${words}`));
  });
  return faults;
}
