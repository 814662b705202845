// Posts a tap or a draft. Not through htmx, which can't keep a request over a reload.

import { page } from "../live/live.js";

const TIMEOUT = 5000;

/** Not crypto.randomUUID, which needs https. */
export const newKey = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");

/**
 * @param {string} url
 * @param {string} body
 * @returns {Promise<import("./state.js").Reply | null>} Null if no whole reply came in time.
 */
export async function post(url, body) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT);
  try {
    const response = await fetch(url, {
      method: "POST",
      body: new URLSearchParams(body),
      // HX-Request asks for the same replies as htmx gets.
      headers: { "HX-Request": "true", "X-CSRFToken": page.csrf ?? "" },
      signal: abort.signal,
    });
    const { status, redirected, headers } = response;
    return { status, redirected, headers, body: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
