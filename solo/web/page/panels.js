// Everything that opens over the story: the sheet, journal, rules, saves, finds and settings.

import { button, byId, entry, fill, make, pips, set } from "./dom.js";
import { told } from "./story.js";

const LOOKS = {
  theme: { legend: "Colours", values: ["Automatic", "Light", "Dark"] },
  size: { legend: "Text size", values: ["Small", "Medium", "Large", "Largest"] },
};

/** Apply, and remember if the browser allows. @param {string} look @param {string} [value] */
function setLook(look, value) {
  let chosen = value;
  try {
    if (value) localStorage.setItem(`solo-${look}`, value);
    chosen ??= localStorage.getItem(`solo-${look}`) ?? undefined;
  } catch {
    // It lasts until the page is closed.
  }
  if (chosen) document.documentElement.dataset[look] = chosen;
}

export function restoreLooks() {
  for (const look of Object.keys(LOOKS)) setLook(look);
}

function settings() {
  return Object.entries(LOOKS).map(([look, { legend, values }]) => {
    const radios = values.map((value) => {
      const input = set(make("input"), { type: "radio", name: look });
      input.checked = document.documentElement.dataset[look] === value;
      input.addEventListener("change", () => setLook(look, value));
      return make("label", "", input, value);
    });
    return make("fieldset", "", make("legend", "", legend), make("div", "segments", ...radios));
  });
}

/** A row of a list. @param {string} name @param {string} about @param {Child[]} beside */
function listed(name, about, ...beside) {
  const words = make("span", "", make("strong", "", name), make("small", "", about));
  return make("li", "", words, ...beside);
}

export class Panels {
  dialog = /** @type {HTMLDialogElement} */ (byId("panel"));

  /** @param {import("./game.js").Game} game @param {Actions} actions @param {() => Glance} glance */
  constructor(game, actions, glance) {
    this.game = game;
    this.actions = actions;
    this.glance = glance;
    byId("close").addEventListener("click", () => this.dialog.close());
    this.dialog.addEventListener(
      "click",
      ({ target }) => target === this.dialog && this.dialog.close(),
    );
  }

  /** @param {string} name */
  open(name) {
    /** @type {Record<string, () => unknown>} */
    const panels = {
      sheet: () => this.#command("Sheet", "/sheet", "sheet"),
      why: () => this.#command("The last roll", "/why"),
      odds: () => this.#command("The odds", "/odds", "odds"),
      journal: () => this.#journal(),
      story: () => this.#journal().then(() => byId("panel-body").scrollTo(0, 0)),
      saves: () => this.#saves(),
      found: () => this.#found(),
      menu: () => this.#menu(),
    };
    panels[name]();
  }

  /** @param {string} text */
  tell(text) {
    fill(byId("panel-news"), text);
  }

  /** @param {string} title @param {Child[]} children */
  #show(title, ...children) {
    fill(byId("panel-title"), title);
    this.tell("");
    fill(byId("panel-foot"));
    const body = fill(byId("panel-body"), ...children);
    if (!this.dialog.open) this.dialog.showModal();
    body.focus();
    body.scrollTop = 0;
    return body;
  }

  /** @param {Reply} reply */
  #report({ error, passages }) {
    this.tell(error ?? told(passages).textContent);
  }

  /** @param {string} line @param {string} look */
  async #said(line, look = "") {
    const reply = await this.actions.consult(line);
    return make("div", look, reply.error ? make("p", "", reply.error) : told(reply.passages));
  }

  /** @param {string} title @param {string} line @param {string} [look] */
  async #command(title, line, look) {
    this.#show(title, await this.#said(line, look));
  }

  async #journal() {
    const note = entry("A note of your own", "Add note", async (text) => {
      if (!text.trim()) return this.tell("Write the note first.");
      const reply = await this.actions.consult(`/note ${text}`);
      if (!reply.error) await this.#journal();
      this.#report(reply);
      byId("panel-body").scrollBy(0, byId("panel-news").offsetHeight);
    });
    const story = await this.#said("/journal", "journal");
    const body = this.#show("Journal", story.textContent ? story : "The story has yet to begin.");
    fill(byId("panel-foot"), note);
    body.scrollTop = body.scrollHeight;
  }

  async #rules(topic = "") {
    const { passages } = await this.actions.consult("/rules");
    const topics = passages.filter(({ voice }) => voice === "detail").flatMap(({ spans }) => spans);
    const index = topics
      .flatMap(({ text }) => text.split(", "))
      .map((name) => button(name, () => this.#rules(name)));
    this.#show(
      "Rules",
      topic.trim() && (await this.#said(`/rules ${topic}`)),
      make("h3", "", "Topics"),
      make("div", "topics", ...index),
    );
    fill(
      byId("panel-foot"),
      entry("Look up any word", "Find", (text) => this.#rules(text)),
    );
  }

  /** @param {Glance["saves"][number]} save */
  #saveRow({ name, progress, updated, playing }) {
    const when = new Date(updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const about = `${progress}\n${when}`;
    if (playing) return listed("This game", about);
    /** @param {string} verb @param {() => unknown} action */
    const act = (verb, action, classes = "") =>
      set(button(verb, action, classes), { "aria-label": `${verb} ${name}` });
    // Asked in place, since a frame may forbid confirm(). A double click lands on Keep.
    const confirm = () => {
      const keep = act("Keep", () => this.#saves());
      const remove = act("Delete", () => this.#delete(name), "danger");
      row.replaceWith(listed(name, "Delete it for good?", keep, remove));
      keep.focus();
    };
    const row = listed(
      name,
      about,
      act("Delete", confirm, "quiet"),
      act("Load", () => this.actions.play("send", `/load ${name}`, { afresh: true })),
    );
    return row;
  }

  /** @param {string} name */
  async #delete(name) {
    const { error } = await this.actions.consult(name, "delete");
    this.#saves();
    this.tell(error ?? `Deleted "${name}".`);
  }

  #saves() {
    const { saves } = this.glance();
    const rows = (/** @type {boolean} */ playing) =>
      saves.filter((save) => save.playing === playing).map((save) => this.#saveRow(save));
    const picker = set(make("input"), { type: "file", hidden: "" });
    picker.addEventListener("change", async () => {
      const [chosen] = picker.files ?? [];
      if (!chosen) return;
      const file = new Uint8Array(await chosen.arrayBuffer());
      picker.value = "";
      this.actions.play("import", "", { afresh: true, file });
    });
    const warning = byId("warning").dataset.text;
    this.#show(
      "Saves",
      warning
        ? make("p", "error", warning)
        : make("p", "notice", "Every move is saved as you play."),
      make("ul", "ledger", ...rows(true)),
      make(
        "div",
        "row",
        button("Download this game", () => this.#download()),
        button("Load a file", () => picker.click()),
        button("Start again", () => this.actions.play("new", "", { afresh: true })),
        picker,
      ),
      make("h3", "", "Copies"),
      entry("Keep a copy under a name", "Save", async (name) => {
        if (!name.trim()) return this.tell("Give the copy a name first.");
        const reply = await this.actions.consult(`/save ${name}`);
        if (!reply.error) this.#saves();
        this.#report(reply);
      }),
      make("ul", "ledger", ...rows(false)),
      make("p", "notice", "When you load or start again, the game that you leave is kept here."),
    );
  }

  async #download() {
    const { text, error } = await this.game.ask("export");
    if (error) return this.tell(error);
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    set(make("a"), { href, download: `${this.game.contents.name.id}-save.json` }).click();
  }

  #found() {
    const { endings, endings_in_all, achievements } = this.glance();
    const deeds = achievements.map(({ name, text, earned }) =>
      listed(
        name,
        text,
        make("span", earned ? "mark earned" : "mark", earned ? "Earned" : "Not yet"),
      ),
    );
    this.#show(
      "Found so far",
      make("h3", "", `Endings: ${endings.length} of ${endings_in_all}`),
      pips(endings.length, endings_in_all),
      make("ul", "ledger", ...endings.map((title) => listed(title, ""))),
      deeds.length > 0 && make("h3", "", "Achievements"),
      make("ul", "ledger", ...deeds),
    );
  }

  #menu() {
    const { has_dice, commands } = this.glance();
    const notices = /** @type {HTMLTemplateElement} */ (byId("notices")).content;
    const own = commands.map(({ name, help }) =>
      button(help || name, () => this.actions.play("send", `/${name}`)),
    );
    this.#show(
      "Menu",
      make(
        "div",
        "stack",
        button("Endings and achievements", () => this.#found()),
        has_dice && button("Rules", () => this.#rules()),
        has_dice && button("Explain the last roll", () => this.open("why")),
      ),
      own.length > 0 && make("h3", "", "In the story"),
      make("div", "stack", ...own),
      make("h3", "", "The page"),
      ...settings(),
      make(
        "p",
        "notice",
        `A number key takes that option.${has_dice ? " Press + first to pay for better odds." : ""}`,
      ),
      button("Credits and licences", () => this.#show("Credits", notices.cloneNode(true)), "quiet"),
    );
  }
}
