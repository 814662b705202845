// Not a module: it must run before the first paint, or a light page would flash dark.
{
  const { dataset } = document.documentElement;
  dataset.theme = "dark";
  // A scanner app's web view may have no storage.
  try {
    if (localStorage.theme === "light") dataset.theme = "light";
  } catch {}

  addEventListener("click", (event) => {
    if (!(event.target instanceof Element && event.target.closest("[data-switch-theme]"))) return;
    dataset.theme = dataset.theme === "light" ? "dark" : "light";
    try {
      localStorage.theme = dataset.theme;
    } catch {}
  });
}
