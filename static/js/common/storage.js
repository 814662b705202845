// A scanner app's web view may have no storage, and any browser's may be full. Then things last as long as the page.
function usable(name) {
  const refused = new Map();
  const attempt = (use, otherwise) => {
    try {
      return use(window[name]);
    } catch {
      return otherwise;
    }
  };
  return {
    get: (key) => refused.get(key) ?? attempt((storage) => storage.getItem(key), null),
    set(key, value) {
      if (attempt((storage) => storage.setItem(key, value) ?? true, false)) refused.delete(key);
      else refused.set(key, value);
    },
    remove(key) {
      refused.delete(key);
      attempt((storage) => storage.removeItem(key));
    },
    keys: (prefix) =>
      [...new Set([...attempt(Object.keys, []), ...refused.keys()])].filter((key) => key.startsWith(prefix)),
    // Whether all that was set under this prefix will outlast the page.
    lasts: (prefix) => ![...refused.keys()].some((key) => key.startsWith(prefix)),
  };
}

export const local = usable("localStorage");
export const session = usable("sessionStorage");
