// DOM construction and lazy initialization. Strings are inserted as text, never parsed as markup.
const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

const queryAll = (selector, root = document) => [...root.querySelectorAll(selector)];
const formatCount = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const hasModifierKey = (event) => event.ctrlKey || event.metaKey || event.shiftKey;

function updateElement(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const createHtml = (tag, ...rest) => updateElement(document.createElement(tag), ...rest);
const createSvg = (tag, ...rest) => updateElement(document.createElementNS(SVG_NAMESPACE, tag), ...rest);

// A deep copy without ids, which must stay unique.
function cloneWithoutIds(element) {
  const copy = element.cloneNode(true);
  for (const node of [copy, ...queryAll("[id]", copy)]) node.removeAttribute("id");
  return copy;
}

const initializers = [];

// `initialize` is called once for each matching element, when no closed <details> hides it.
function registerInitializer(selector, initialize) {
  initializers.push({ selector, initialize, initialized: new WeakSet() });
}

function runInitializers(root) {
  for (const { selector, initialize, initialized } of initializers) {
    for (const element of [root, ...queryAll(selector, root)]) {
      if (initialized.has(element) || !element.matches(selector)) continue;
      if (element.closest("details:not([open])")) continue;
      initialized.add(element);
      initialize(element);
    }
  }
}

addEventListener("toggle", ({ target }) => target.open && runInitializers(target), true);
