// The page's own texts. The server sends them in the table's language.

let texts = {};

export function setTexts(sent) {
  texts = sent;
  document.documentElement.lang = sent.language;
  document.title = sent.title;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = say(node.dataset.word);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.title = node.ariaLabel = say(node.dataset.label);
    if ("placeholder" in node) node.placeholder = node.title;
  }
}

export const say = (key, blanks = {}) => (texts[key] ?? "…").replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
