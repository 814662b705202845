// The keys of the page that shows a player their code.

addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.getElementById("next")?.click();
  // The Enter that checked them in may still be held down.
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
