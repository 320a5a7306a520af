// What the browser remembers across reloads. Where storage is forbidden, it lasts as long as the page.

const meanwhile = new Map();

export function kept(key) {
  try {
    return localStorage.getItem(key) ?? meanwhile.get(key);
  } catch {
    return meanwhile.get(key);
  }
}

export function keep(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    meanwhile.set(key, value);
  }
}
