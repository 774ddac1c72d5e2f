// Making elements. Text only ever becomes a text node, so nothing that is typed can be markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} classes @param {Child[]} children
 */
export function make(tag, classes = "", ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  return fill(element, ...children);
}

/** @template {Element} E @param {E} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @template {Element} E @param {E} element @param {Record<string, string>} attributes */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Child} label @param {() => unknown} action */
export function button(label, action, classes = "") {
  const element = set(make("button", classes, label), { type: "button" });
  element.addEventListener("click", action);
  return element;
}

/** For the eye only: words nearby say the same. @template {Element} E @param {E} element */
export function decor(element) {
  return set(element, { "aria-hidden": "true" });
}

/** A bar that is filled to each of `shares`, from 0 to 1. @param {number[]} shares */
export function gauge(...shares) {
  const bar = decor(make("span", "gauge"));
  bar.style.setProperty("--first", `${shares[0] * 100}%`);
  bar.style.setProperty("--second", `${Math.max(...shares) * 100}%`);
  return bar;
}

/** @param {number} filled @param {number} size */
export function pips(filled, size, classes = "") {
  if (size > 16) return gauge(filled / size);
  const each = Array.from({ length: size }, (_, at) => make("i", at < filled ? "on" : ""));
  return decor(make("span", `pips ${classes}`, ...each));
}

/**
 * A line to type in. It is no form, since a sandboxed frame may forbid those.
 * @param {string} label @param {string} verb @param {(text: string) => unknown} action
 */
export function entry(label, verb, action, value = "") {
  const input = set(make("input"), { autocomplete: "off", dir: "auto", value });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.repeat) return;
    event.preventDefault();
    action(input.value);
  });
  const submit = button(verb, () => action(input.value), "primary");
  return make("div", "entry", make("label", "", make("span", "", label), input), submit);
}
