// Timers use the server's clock, because a phone's clock may be wrong by minutes.

let offset = 0;

export const setClock = (serverTime) => (offset = Number(serverTime) - Date.now());
export const now = () => Date.now() + offset;

export function tick() {
  for (const timer of document.querySelectorAll("[role=timer]")) {
    const { since, until } = timer.dataset;
    const seconds = Math.max(
      0,
      since ? Math.floor((now() - since) / 1000) : Math.ceil((until - now()) / 1000),
    );
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (timer.textContent !== text) timer.textContent = text;
  }
}
