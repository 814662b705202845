// Not a module: it must run before the first paint, or a light page would flash dark.
document.documentElement.dataset.theme = localStorage.theme === "light" ? "light" : "dark";

addEventListener("click", (event) => {
  if (!event.target.closest("[data-switch-theme]")) return;
  const { dataset } = document.documentElement;
  localStorage.theme = dataset.theme = dataset.theme === "light" ? "dark" : "light";
});
