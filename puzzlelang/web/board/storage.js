// The browser's `localStorage` or `sessionStorage`, which may be full, hold anything, or be forbidden in a frame.

export const storageKey = (key) => `puzzlelang.${key}`;

export function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(storageKey(key)));
  } catch {
    return null;
  }
}

/** Says whether the value was stored. */
export function remember(storage, key, value) {
  try {
    window[storage].setItem(storageKey(key), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function forget(storage, key) {
  if (recall(storage, key) !== null) window[storage].removeItem(storageKey(key));
}

export function keysStartingWith(storage, start) {
  try {
    const stored = Object.keys(window[storage]).filter((key) => key.startsWith(storageKey(start)));
    return stored.map((key) => key.slice(storageKey("").length));
  } catch {
    return [];
  }
}
