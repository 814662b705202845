document.querySelector("[data-print]").addEventListener("click", () => print());

// Copy by selecting the text, because the clipboard API is not available over plain http.
document.querySelector("[data-copy]")?.addEventListener("click", ({ currentTarget: button }) => {
  document.getElementById(button.dataset.copy).select();
  document.getElementById("copied").hidden = !document.execCommand("copy");
});
