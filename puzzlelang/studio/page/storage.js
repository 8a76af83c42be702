// The browser's storage, which may be full or hold anything.

export const storageKey = (key) => `puzzlelang.${key}`;

export function recall(storage, key) {
  try {
    return JSON.parse(storage.getItem(storageKey(key)));
  } catch {
    return null;
  }
}

/** Says whether the value was stored. */
export function remember(storage, key, value) {
  try {
    storage.setItem(storageKey(key), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
