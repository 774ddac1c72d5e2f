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
    return make("fieldset", "row", make("legend", "", legend), ...radios);
  });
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
      sheet: () => this.#command("Sheet", "/sheet"),
      why: () => this.#command("The last roll", "/why"),
      odds: () => this.#command("The odds", "/odds"),
      journal: () => this.#journal(),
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

  /** @param {string} line */
  async #said(line) {
    const reply = await this.actions.consult(line);
    return reply.error ? make("p", "", reply.error) : told(reply.passages);
  }

  /** @param {string} title @param {string} line */
  async #command(title, line) {
    this.#show(title, await this.#said(line));
  }

  async #journal() {
    const note = entry("A note of your own", "Add note", async (text) => {
      if (!text.trim()) return;
      const reply = await this.actions.consult(`/note ${text}`);
      if (!reply.error) await this.#journal();
      this.#report(reply);
    });
    const body = this.#show("Journal", await this.#said("/journal"), note);
    body.scrollTop = body.scrollHeight;
  }

  async #rules(topic = "") {
    /** @type {{words?: string[]}} */
    const { words = [] } = await this.game.ask("complete", "/rules ");
    this.#show(
      "Rules",
      topic && (await this.#said(`/rules ${topic}`)),
      entry("Look up a rule", "Find", (text) => this.#rules(text)),
      make("div", "row", ...words.map((word) => button(word, () => this.#rules(word)))),
    );
  }

  #saves() {
    const rows = this.glance().saves.map(({ name, progress, updated, playing }) => {
      const when = new Date(updated).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const load = button("Load", () =>
        this.actions.play("send", `/load ${name}`, { afresh: true }),
      );
      const about = make(
        "span",
        "",
        make("strong", "", name),
        make("small", "", `${progress} · ${when}`),
      );
      return make(
        "li",
        "",
        about,
        playing ? make("em", "", "Playing") : set(load, { "aria-label": `Load ${name}` }),
      );
    });
    const picker = set(make("input"), { type: "file", hidden: "" });
    picker.addEventListener("change", async () => {
      const [chosen] = picker.files ?? [];
      if (!chosen) return;
      const file = new Uint8Array(await chosen.arrayBuffer());
      picker.value = "";
      this.actions.play("import", "", { afresh: true, file });
    });
    this.#show(
      "Saves",
      entry("Keep a copy under a name", "Save", async (name) => {
        if (!name.trim()) return this.tell("Give the copy a name first.");
        const reply = await this.actions.consult(`/save ${name}`);
        this.#saves();
        this.#report(reply);
      }),
      make("ul", "ledger", ...rows),
      make(
        "div",
        "row",
        button("Download this game", () => this.#download()),
        button("Load a file", () => picker.click()),
        button("Start again", () => this.actions.play("new", "", { afresh: true })),
        picker,
      ),
      make(
        "p",
        "notice",
        "When you load or start again, the game that you leave is kept in this list.",
      ),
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
    const earned = achievements.map(({ name, text, earned }) =>
      make(
        "li",
        "",
        make("span", "", make("strong", "", name), make("small", "", text)),
        make("em", "", earned ? "Earned" : "Not yet"),
      ),
    );
    this.#show(
      "Found so far",
      make("h3", "", `${endings.length} of ${endings_in_all} endings`),
      pips(endings.length, endings_in_all),
      make("ul", "ledger", ...endings.map((title) => make("li", "", title))),
      earned.length > 0 && make("h3", "", "Achievements"),
      make("ul", "ledger", ...earned),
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
        ...own,
        button("Endings and achievements", () => this.#found()),
        has_dice && button("Rules", () => this.#rules()),
        has_dice && button("Explain the last roll", () => this.open("why")),
      ),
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
