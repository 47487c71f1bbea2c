// Not a module: it must run before the first paint.
const root = document.documentElement;
root.dataset.theme = localStorage.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

addEventListener("click", ({ target }) => {
  if (target.id !== "theme-toggle") return;
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  localStorage.theme = root.dataset.theme;
});
