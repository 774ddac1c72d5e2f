// What is asked: options as buttons, the offer in a bargain, a line to type, and the number keys.

import { button, byId, decor, entry, fill, gauge, make, pips, set } from "./dom.js";
import { field } from "./glance.js";
import { detail, unbroken } from "./story.js";

const SECOND_DIGIT = 700; // milliseconds to wait, where a number could go on

/** The odds and what is rolled, then a line each for what helps, hinders and is risked. @param {Choice} option */
function factsOf({ odds, odds_at_cost, chance, bearing, notes, risk }) {
  const roll = [
    odds !== null && make("p", "chance", gauge(odds, odds_at_cost ?? 0), chance),
    bearing && make("p", "skill", bearing.skill),
    ...notes.map((note) => make("p", "", unbroken(note))),
  ];
  const sides = {
    Helps: bearing?.helps.join("; "),
    Hinders: bearing?.hinders.join("; "),
    Risk: risk,
  };
  const lines = Object.entries(sides).map(
    ([side, text]) => text && make("p", side.toLowerCase(), make("b", "", `${side}: `), text),
  );
  return make("div", "facts", ...roll, ...lines);
}

/** @param {Choice} option @param {Reply} reply @param {Actions} actions */
function choice(option, reply, actions) {
  const { number, id, text, locked, boost, weight } = option;
  const facts = factsOf(option);
  const label = set(make("span", "label", text), { dir: "auto", lang: byId("story").lang });
  const main = button(label, () => locked || actions.play("send", id), "option");
  if (weight) label.prepend(pips(weight, weight, "weight"));
  facts.id = `facts-${number}`;
  set(main, { "aria-describedby": facts.id, "data-key": String(number) });
  if (locked) set(main, { "aria-disabled": "true" });
  // The button is named by its label alone, and the style stretches it over the whole card.
  const card = make(
    "div",
    "card",
    decor(make("kbd", "", String(number))),
    make("div", "words", main, facts),
  );
  card.classList.toggle("default", id === reply.default);
  const row = make("li", option.brief ? "brief" : "", card);
  if (boost) {
    const words = `With ${boost.price}: ${boost.chance}`;
    const more = button(words, () => actions.play("send", `${id}+`), "boost");
    row.append(set(more, { "aria-label": `${words}. ${text}`, "data-key": `+${number}` }));
  }
  return row;
}

/** @param {Offer} offer */
function scales({ price, costs }) {
  const weight = costs.reduce((sum, [, each]) => sum + each, 0);
  const reading = weight ? `Your offer weighs ${weight} of ${price}` : `The price: weight ${price}`;
  const offered = costs.map(([text, each]) => make("li", "", text, pips(each, each, "weight")));
  return make(
    "div",
    "scales",
    make("p", "", make("span", "", reading), pips(weight, price, "weight")),
    offered.length > 0 && make("ul", "", ...offered),
  );
}

/** Its first line asks, and any others give particulars. @param {string} text */
function question(text) {
  const [first, ...rest] = text.split("\n");
  const asked = set(make("p", "question", first), { dir: "auto" });
  return set(make("div", "", asked, ...rest.map((line) => detail(line.trim()))), {
    id: "question",
  });
}

/** @param {Reply} reply @param {Actions} actions */
function ownWords({ options, default: suggested }, actions) {
  const label = options.length ? "Or in your own words" : "Your answer";
  const send = (/** @type {string} */ text) => actions.play("send", text);
  return entry(label, "Answer", send, options.length ? "" : (suggested ?? ""));
}

/** A story may say "type advance", so each such word has a button. @param {Reply} reply @param {Actions} actions */
function asides({ prompt, rolls, options, glance }, actions) {
  const hasOdds = options.some(({ odds }) => odds !== null);
  const commands = (prompt === "choice" ? glance.commands : []).map(({ name, help }) => {
    const command = button(name, () => actions.play("send", `/${name}`), "quiet");
    return set(command, { title: help });
  });
  return make(
    "div",
    "row asides",
    rolls.length > 0 && button("Why that result?", () => actions.open("why"), "quiet"),
    hasOdds && button("Why these odds?", () => actions.open("odds"), "quiet"),
    commands.length > 0 && make("div", "row commands", ...commands),
  );
}

/** @param {Reply} reply @param {Actions} actions */
export function showPrompt(reply, actions) {
  const options = reply.options.map((option) => choice(option, reply, actions));
  // A new element each time, since a screen reader says nothing if the focus stays where it is.
  const asked = make(
    "div",
    "asked",
    field(reply.glance.foes),
    reply.question && question(reply.question),
    reply.offer && scales(reply.offer),
    options.length > 0 && make("ul", "options", ...options),
    reply.takes_text && ownWords(reply, actions),
    reply.ending &&
      make(
        "div",
        "row ended",
        button("Play again", () => actions.play("new", "", { afresh: true }), "primary"),
        button("Endings found", () => actions.open("found")),
        button("Read your story", () => actions.open("story")),
      ),
    set(make("p", "error", reply.error), { role: "alert" }),
    asides(reply, actions),
  );
  set(asked, { role: "group", tabindex: "-1", "aria-label": "Your move" });
  if (reply.question) set(asked, { "aria-labelledby": "question" });
  fill(byId("prompt"), asked).dataset.kind = reply.offer ? "bargain" : reply.prompt;
  const input = options.length ? null : asked.querySelector("input");
  (input ?? asked).focus({ preventScroll: true });
  input?.select();
}

/** A number takes that option, + and then a number takes its boost, and Enter takes the default. */
export function listenForKeys() {
  let [typed, timer] = ["", 0];
  /** @param {string} selector @returns {HTMLElement[]} */
  const find = (selector) => [...byId("prompt").querySelectorAll(/** @type {"a"} */ (selector))];
  const take = () => {
    find(`[data-key="${typed}"]`)[0]?.click();
    typed = "";
  };
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (target instanceof HTMLInputElement || document.querySelector("dialog[open]")) return;
    if (key === "Enter" && target === find(".asked")[0]) find(".default .option")[0]?.click();
    if (!/^[\d+]$/.test(key)) return;
    event.preventDefault();
    clearTimeout(timer);
    typed = key === "+" ? key : typed + key;
    if (find(`[data-key^="${typed}"]:not([data-key="${typed}"])`).length) {
      timer = setTimeout(take, typed === "+" ? 4 * SECOND_DIGIT : SECOND_DIGIT);
    } else take();
  });
}
