// A scanner app's web view may have no storage, or refuse to use it. Then things last as long as the page.
function usable(name) {
  const attempt = (use, otherwise) => {
    try {
      return use(window[name]);
    } catch {
      return otherwise;
    }
  };
  return {
    get: (key) => attempt((storage) => storage.getItem(key), null),
    set: (key, value) => attempt((storage) => storage.setItem(key, value)),
    remove: (key) => attempt((storage) => storage.removeItem(key)),
    keys: () => attempt(Object.keys, []),
  };
}

export const local = usable("localStorage");
export const session = usable("sessionStorage");
