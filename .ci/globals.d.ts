// What the scripts in static/js share without importing it: htmx, and the events that they send each other.

declare const htmx: typeof import("htmx.org").default;

type HtmxRequestEvent = CustomEvent<{
  elt: Element;
  target: Element;
  xhr: XMLHttpRequest;
  requestConfig: { verb: string };
}>;

interface GlobalEventHandlersEventMap {
  "htmx:configRequest": CustomEvent<{ formData: FormData }>;
  "htmx:beforeRequest": HtmxRequestEvent;
  "htmx:beforeSend": HtmxRequestEvent;
  "htmx:afterRequest": HtmxRequestEvent;
  "htmx:sendError": HtmxRequestEvent;
  "htmx:timeout": HtmxRequestEvent;
  "htmx:responseError": HtmxRequestEvent;
  "htmx:replacedInHistory": CustomEvent<{ path: string }>;
  "htmx:beforeSwap": CustomEvent<{ xhr: XMLHttpRequest; shouldSwap: boolean }>;
  /** The element is about to be made to match `fresh`. Cancel the event to prevent that. */
  "before-morph": CustomEvent<{ fresh: HTMLElement }>;
  /** The element has been made to match the server's reply. */
  morphed: Event;
}

interface DocumentEventMap {
  /** A refetch has updated the page's data-live parts. */
  patched: Event;
  /** The first refetch after a break in the stream has updated the page. */
  reconnected: Event;
  /** The page no longer says that it is out of contact. */
  "contact-regained": Event;
  /** The page is about to reload itself. Cancel the event to prevent that. */
  "before-reload": Event;
  /** A tap has joined or left the outbox. */
  "outbox-changed": Event;
  /** The panel has new contents. */
  "panel-shown": Event;
  /** The panel's new contents are a copy that came with the previous panel. */
  "next-panel-shown": Event;
  /** The detail is the id of the character that the panel showed. */
  "panel-closed": CustomEvent<string | null>;
  /** The detail is the key under which the form's typing was stored. */
  "typing-forgotten": CustomEvent<string>;
}
