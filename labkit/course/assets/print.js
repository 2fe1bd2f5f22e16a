// Each slide prints whole on a page of its own, with every step shown.
let printsAnswers = true;

addEventListener("beforeprint", () => {
  const pages = [...document.querySelectorAll(".reveal .sheet")].map((sheet) => {
    const slide = sheet.closest("section");
    const page = document.createElement("div");
    page.className = slide.className;
    for (const size of ["--text", "--zoom"]) page.style.setProperty(size, slide.style.getPropertyValue(size));
    page.append(sheet.cloneNode(true));
    if (!printsAnswers) page.querySelectorAll(".answer").forEach((answer) => answer.remove());
    return page;
  });
  const isNeeded = (page) => page.matches(".title, .opening") || page.querySelector(".body > *");
  document.querySelector(".printed").replaceChildren(...pages.filter(isNeeded));
});

addEventListener("afterprint", () => {
  printsAnswers = true;
  document.querySelector(".printed").replaceChildren();
});

for (const button of document.querySelectorAll("[data-print]")) {
  button.addEventListener("click", () => {
    printsAnswers = button.dataset.print === "all";
    print();
  });
}
