// The page: starts the engine behind the cover, then shows each reply.

import { button, byId, fill, make, set } from "./dom.js";
import { Game } from "./game.js";
import { showGlance } from "./glance.js";
import { Panels, restoreLooks } from "./panels.js";
import { listenForKeys, showPrompt } from "./prompt.js";
import { told } from "./story.js";

const TURNS_SHOWN = 60; // the journal has the rest

/** @type {Contents} */
const contents = JSON.parse(byId("contents").textContent);
/** @type {Reply} */
let latest;
let busy = false;

/** @param {string} text */
function warn(text) {
  const warning = byId("warning");
  if (warning.dataset.text === text) return;
  warning.dataset.text = text;
  fill(warning, text, text && button("Dismiss", () => fill(warning)));
}

/** @param {Reply} reply */
function show(reply, afresh = false) {
  latest = reply;
  const [story, { image }] = [byId("story"), reply];
  const picture = image && set(make("img"), { src: contents.pictures[image.file], alt: image.alt });
  const turn = told(reply.passages, reply.rolls, picture);
  // A terminal leaves a command or a player's own words on the screen, so the engine repeats neither.
  const isUnsaid = reply.typed.startsWith("/") || !reply.passages.length;
  if (isUnsaid && !afresh && !turn.querySelector(".answer"))
    turn.prepend(
      make(
        "div",
        "answer",
        reply.typed.replace(/^\/(.)/, (_, first) => first.toUpperCase()),
      ),
    );
  turn.classList.toggle("closing", Boolean(reply.ending));
  if (afresh) story.replaceChildren();
  story.append(turn);
  while (story.children.length > TURNS_SHOWN) story.firstElementChild?.remove();
  panels.dialog.close();
  showGlance(reply.glance);
  showPrompt(reply, actions);
  if (afresh) scrollTo({ top: 0, behavior: "instant" });
  else turn.scrollIntoView({ block: "start" });
}

/** @type {Actions} */
const actions = {
  async play(verb, text = "", { afresh = false, file } = {}) {
    if (busy) return;
    busy = true;
    try {
      /** @type {Reply} */
      const reply = await game.ask(verb, text, file);
      if (reply.overtaken || !reply.error) show(reply, afresh || reply.overtaken);
      else if (panels.dialog.open) panels.tell(reply.error);
      else
        for (const place of document.querySelectorAll(".error"))
          fill(place, reply.error).scrollIntoView({ block: "nearest" });
    } finally {
      busy = false;
    }
  },
  async consult(text, verb = "send") {
    /** @type {Reply} */
    const reply = await game.ask(verb, text);
    if (reply.overtaken) show(reply, true);
    latest = { ...latest, glance: reply.glance };
    return reply;
  },
  open: (name) => panels.open(name),
};

const game = new Game(contents, warn);
const panels = new Panels(game, actions, () => latest.glance);

/** @param {Reply} reply */
function begin(reply) {
  byId("cover").hidden = true;
  byId("bar").hidden = byId("book").hidden = false;
  show(reply, true);
  // Or a browser that is short of room may clear the saves. Some ask, so not at a first visit.
  if (reply.glance.turn) navigator.storage?.persist().catch(() => {});
}

/** @param {Reply} reply */
function offerToBegin(reply) {
  const { turn, saves, endings } = reply.glance;
  const opener = /** @type {HTMLButtonElement} */ (byId("begin"));
  fill(opener, turn ? "Continue" : "Begin").disabled = false;
  opener.focus({ preventScroll: true });
  opener.addEventListener("click", () => begin(reply));
  if (turn || saves.length > 1 || endings.length) return; // a copy would take their place
  for (const { title, author, shelf } of game.namesakes) {
    const label = `Go on from your saves of ${title}${author && `, by ${author}`}`;
    byId("cover").append(button(label, () => game.bringOver(shelf).then(begin), "quiet"));
  }
}

Object.assign(document.documentElement.dataset, { theme: "Automatic", size: "Medium" });
restoreLooks();
listenForKeys();
addEventListener("beforeunload", (event) => game.isAtRisk && event.preventDefault());
addEventListener("unhandledrejection", ({ reason }) => warn(`Something went wrong. ${reason}`));
// A double click would otherwise take whichever option had come under the pointer.
byId("prompt").addEventListener(
  "click",
  (event) => event.detail > 1 && event.stopPropagation(),
  true,
);
byId("undo").addEventListener("click", () => actions.play("send", "/undo", { afresh: true }));
for (const opener of byId("bar").querySelectorAll("button")) {
  const { panel } = opener.dataset;
  if (panel) opener.addEventListener("click", () => panels.open(panel));
}
game.start(byId("payload").textContent).then(offerToBegin, (error) => {
  byId("begin").hidden = true;
  warn(`The game could not start. It needs an up-to-date browser. ${error.message}`);
});
byId("payload").remove();
