const next = document.getElementById("next");

addEventListener("keydown", (event) => {
  if (event.key === "Escape") next.click();
  // The Enter that checked them in may still be held down.
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
