document.querySelector("[data-print]").addEventListener("click", () => print());

// By selection, because plain http has no clipboard API.
document.querySelector("[data-copy]")?.addEventListener("click", ({ currentTarget: button }) => {
  document.getElementById(button.dataset.copy).select();
  document.getElementById("copied").hidden = !document.execCommand("copy");
});
