// What was said, set as a book: passages by their voice, pictures, and the dice.

import { decor, make, set } from "./dom.js";

const SUMS = ["roll", "gain", "loss"];

// How a line of detail may begin: "2. ", "- ", an indent, or a short name and a colon.
const LEAD = /^(?:(?<step>\d+\. )|(?<item>- | {2,})|(?<term>[^:.,]{1,24}: ))/;

/** So that no line ends in the middle of "Melee 3". @param {string} text */
export function unbroken(text) {
  return text.replace(/(?<=\p{Lu}\p{L}*) (?=[-+]?\d)/gu, "\u00a0");
}

/** A line of a sheet or an explanation, with its beginning set apart. @param {string} line */
export function detail(line) {
  const lead = LEAD.exec(line);
  const [kind = "", start = ""] = Object.entries(lead?.groups ?? {}).find(([, is]) => is) ?? [];
  const rest = unbroken(line.slice(start.length));
  const parts = [start && make("span", "lead", start), make("span", "", rest)];
  return set(make("p", `detail ${kind}`, ...parts), { dir: "auto" });
}

/** @param {Passage} passage */
function paragraphs({ voice, spans }) {
  if (voice === "detail" && spans.length === 1) return [detail(spans[0].text)];
  /** @type {"h2" | "pre" | "p"} */
  const tag = voice === "heading" ? "h2" : voice === "fixed" ? "pre" : "p";
  const fresh = () => set(make(tag, voice), { dir: "auto" });
  const made = [fresh()];
  for (const { text, soft, strong } of spans) {
    for (const [at, part] of (tag === "p" ? text.split("\n\n") : [text]).entries()) {
      if (at) made.push(fresh());
      const inner = soft ? make("em", "", part) : part;
      made[made.length - 1].append(strong ? make("strong", "", inner) : inner);
    }
  }
  if (tag === "pre") {
    const widths = made[0].textContent.split("\n").map((line) => line.length);
    made[0].style.setProperty("--columns", String(Math.max(1, ...widths)));
    made[0].tabIndex = 0; // it may scroll sideways
  }
  return made;
}

/** @param {Roll[]} rolls */
function tray(rolls) {
  /** @param {number[]} faces @param {string} classes */
  const dice = (faces, classes) => faces.map((face) => make("span", classes, String(face)));
  const throws = rolls.map(({ faces, their_faces, who }) =>
    make(
      "span",
      "throw",
      ...dice(faces, who ? "die theirs" : "die"),
      their_faces.length > 0 && make("span", "versus", "v"),
      ...dice(their_faces, who ? "die" : "die theirs"),
    ),
  );
  return decor(make("div", throws.length > 2 ? "tray many" : "tray", ...throws));
}

/**
 * Rolls, gains and losses that come together are one block.
 * @param {Passage[]} passages @param {Roll[]} rolls
 * @param {HTMLElement | null} picture  stands where its description would
 */
export function told(passages, rolls = [], picture = null) {
  const whole = make("div", "turn");
  const lastPicture = passages.findLastIndex(({ voice }) => voice === "picture");
  /** @type {Map<Element, Element>} */
  const firstRolls = new Map();
  for (const [at, passage] of passages.entries()) {
    if (picture && at === lastPicture) {
      whole.append(picture);
    } else if (SUMS.includes(passage.voice)) {
      const last = whole.lastElementChild;
      const block = last?.className === "sums" ? last : whole.appendChild(make("div", "sums"));
      const lines = paragraphs(passage);
      block.append(...lines);
      if (passage.voice === "roll" && !firstRolls.has(block)) firstRolls.set(block, lines[0]);
    } else {
      whole.append(...paragraphs(passage));
    }
  }
  // Each throw stands over its own sum if they pair off, and otherwise all stand over the first.
  const [thrown, sums] = [rolls.filter(({ faces }) => faces.length), [...firstRolls.values()]];
  if (thrown.length === sums.length)
    for (const [at, sum] of sums.entries()) sum.before(tray([thrown[at]]));
  else if (thrown.length) (whole.querySelector(".sums") ?? whole).prepend(tray(thrown));
  return whole;
}
