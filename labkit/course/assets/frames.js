// An exported explorer: its slider chooses among frames that were drawn beforehand.
addEventListener("input", ({ target }) => {
  const explorer = target.closest(".frames");
  if (!explorer) return;
  const frames = [...explorer.querySelector("figcaption").children];
  const chosen = frames[target.value];
  for (const frame of frames) frame.classList.toggle("chosen", frame === chosen);
  explorer.querySelector("img").src = chosen.dataset.picture;
  explorer.querySelector("output").value = target.ariaValueText = chosen.dataset.setting;
});
