// A scanner app's web view may have no storage, and any browser's may be full.
// What the browser refuses is held in memory, and lasts as long as the page.

class SafeStorage {
  /** @param {"localStorage" | "sessionStorage"} name */
  constructor(name) {
    this.name = name;
    /** @type {Map<string, string>} */
    this.refused = new Map();
  }

  /** @param {string} key */
  get(key) {
    try {
      return this.refused.get(key) ?? window[this.name].getItem(key);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    try {
      window[this.name].setItem(key, value);
      this.refused.delete(key);
    } catch {
      this.refused.set(key, value);
    }
  }

  /**
   * The caller declares the type.
   * @param {string} key
   */
  getJson(key) {
    return JSON.parse(this.get(key) ?? "null");
  }

  /** @param {string} key */
  remove(key) {
    this.refused.delete(key);
    try {
      window[this.name].removeItem(key);
    } catch {}
  }

  /** @param {string} prefix */
  keys(prefix) {
    /** @type {string[]} */
    let stored = [];
    try {
      stored = Object.keys(window[this.name]);
    } catch {}
    return [...new Set([...stored, ...this.refused.keys()])].filter((key) => key.startsWith(prefix));
  }

  /**
   * Whether all that was set under this prefix will outlast the page.
   * @param {string} prefix
   */
  isDurable(prefix) {
    return ![...this.refused.keys()].some((key) => key.startsWith(prefix));
  }
}

export const localStore = new SafeStorage("localStorage");
export const sessionStore = new SafeStorage("sessionStorage");
