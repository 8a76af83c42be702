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
