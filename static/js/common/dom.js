// Typed ways to find elements. Each finds only elements of the given class, or HTMLElement if none is given.

/**
 * @template {Element} T
 * @param {unknown} value
 * @param {(new () => T) | undefined} type
 * @returns {value is T}
 */
const isInstance = (value, type) => value instanceof (type ?? HTMLElement);

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} [type]
 * @returns {T | null}
 */
export function find(root, selector, type) {
  const element = root.querySelector(selector);
  return isInstance(element, type) ? element : null;
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} [type]
 * @returns {T[]}
 */
export const findAll = (root, selector, type) =>
  [...root.querySelectorAll(selector)].filter((element) => isInstance(element, type));

/**
 * Like `find`, for an element that the template always has.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} [type]
 * @returns {T}
 */
export function get(root, selector, type) {
  const element = find(root, selector, type);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 */
export const getById = (id, type) => get(document, `#${id}`, type);

/**
 * @template {Element} [T=HTMLElement]
 * @param {EventTarget | null} target
 * @param {string} selector
 * @param {new () => T} [type]
 * @returns {T | null}
 */
export function closest(target, selector, type) {
  const element = target instanceof Element && target.closest(selector);
  return isInstance(element, type) ? element : null;
}

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 */
export const matches = (target, selector) => target instanceof Element && target.matches(selector);

/**
 * A copy of the first match in a <template>.
 * @param {string} id
 */
export const copyTemplate = (id, selector = "*") =>
  /** @type {HTMLElement} */ (get(getById(id, HTMLTemplateElement).content, selector).cloneNode(true));

/** @param {string} html */
export const parseHtml = (html) => new DOMParser().parseFromString(html, "text/html");

/**
 * Whether an attribute's list of words, such as "waiting asking", has this one.
 * @param {string | undefined} list
 * @param {string} word
 */
export const hasWord = (list, word) => Boolean(list?.split(" ").includes(word));
