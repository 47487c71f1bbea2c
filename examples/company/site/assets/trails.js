const filter = document.querySelector("#trail-filter");
const list = document.querySelector("#trails");
const saved = new Set(JSON.parse(localStorage.savedTrails ?? "[]"));

function showSaved() {
  document.querySelector("#saved").textContent = saved.size > 0 ? `Saved: ${[...saved].join(", ")}` : "";
  for (const button of list.querySelectorAll("button"))
    button.textContent = saved.has(button.value) ? "Remove" : "Save";
}

function setSaved(trail, isSaved) {
  if (isSaved) saved.add(trail);
  else saved.delete(trail);
  localStorage.savedTrails = JSON.stringify([...saved]);
  showSaved();
}

filter.addEventListener("submit", (event) => {
  event.preventDefault();
  const { grade, max_km: maxKm } = Object.fromEntries(new FormData(filter));
  for (const trail of list.children) {
    trail.hidden = (grade && trail.dataset.grade !== grade) || (maxKm && Number(trail.dataset.km) > Number(maxKm));
  }
});
list.addEventListener("click", ({ target }) => {
  if (target.matches("button")) setSaved(target.value, !saved.has(target.value));
});
// The save_trail tool of toolfront.config.json sends this event, once the visitor has allowed it.
addEventListener("trail:save", ({ detail }) => setSaved(detail.trail, true));
showSaved();
