// htmx says nothing when a request fails, and a tap that seems to do nothing gets tapped again.
const region = document.querySelector(".in-place");
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  region.addEventListener(failure, () => {
    const notice = region.querySelector(".outcome template").content.cloneNode(true);
    region.querySelector(".outcome div").replaceChildren(notice);
  });
}
