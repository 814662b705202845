// Show a notice when a request fails. htmx shows nothing, so the user would just tap again.
const region = document.querySelector(".in-place");
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  region.addEventListener(failure, () => {
    const notice = region.querySelector(".outcome template").content.cloneNode(true);
    region.querySelector(".outcome div").replaceChildren(notice);
  });
}
