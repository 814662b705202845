// Only the browser knows where the organiser is: the server may be in another country.
const zones = document.querySelector("[data-guess-time-zone] [name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === here)) zones.value = here;
