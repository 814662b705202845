// Sent inside the first step's page. The link's secret is in the fragment, which a browser never sends.
{
  const { probe = "", ownPath, plainPaths, refused } = document.body.dataset;
  const link = /** @type {HTMLAnchorElement} */ (document.getElementById("continue"));

  // A bookmark, a typed address or an older card has its path in the usual place.
  const wanted =
    location.pathname === ownPath ? location.hash.slice(1) : location.href.slice(location.origin.length);
  const staysPlain = plainPaths && location.pathname === ownPath && new RegExp(plainPaths).test(wanted);
  const origin = staysPlain ? "" : document.body.dataset.origin;
  // The origin is followed by a slash, so nothing in the link can change the host.
  link.href = (origin || location.origin) + (wanted.startsWith("/") ? wanted : "/");

  // The request fails unless this browser has accepted the certificate.
  const hasAccepted = () =>
    fetch(probe, { mode: "no-cors", cache: "no-store" }).then(
      () => true,
      () => false,
    );

  // Following the link itself, WebKitGTK sometimes shows "Operation was cancelled" in place of its warning.
  link.addEventListener("click", (event) => {
    event.preventDefault();
    location.assign(link.href);
  });

  addEventListener("pageshow", async ({ persisted }) => {
    if (!origin) return location.replace(link.href);
    if (!(await hasAccepted())) return;
    // Going on by itself after Back would make Back do nothing.
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const cameBack = persisted || navigation?.type === "back_forward";
    if (!cameBack && refused === undefined) return location.replace(link.href);
    document.getElementById("explanation")?.setAttribute("hidden", "");
    document.getElementById("accepted")?.removeAttribute("hidden");
  });

  // A second code, opened in the same tab, differs only in its fragment.
  addEventListener("hashchange", () => location.reload());
}
