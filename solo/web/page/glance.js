// What stays in view: the hero's state, the clocks, what is carried and known, and a fight's field.

import { byId, fill, gauge, make, pips } from "./dom.js";

/** @param {string} heading @param {string[]} lines */
function list(heading, lines) {
  const items = lines.map((line) => make("li", "", line));
  return lines.length > 0 && make("div", "more", make("h2", "", heading), make("ul", "", ...items));
}

/** @param {Glance} glance */
export function showGlance({ hero, status, clocks, items, facts }) {
  fill(
    byId("glance"),
    hero && make("h2", "hero more", hero),
    status.length > 0 && make("ul", "status", ...status.map((fact) => make("li", "", fact))),
    ...clocks.map(({ name, now, size, text }) =>
      make(
        "div",
        "clock",
        make("span", "", `${name} ${now}/${size}`),
        pips(now, size),
        text && make("small", "more", text),
      ),
    ),
    list("Carrying", items),
    list("Known", facts),
  );
}

/** The foes, gathered by their range. @param {Glance["foes"]} foes */
export function field(foes) {
  const bands = [...new Set(foes.map(({ range }) => range))].map((band) => {
    const there = foes
      .filter(({ range }) => range === band)
      .map(({ name, out, conditions, hurt }) =>
        make(
          "li",
          out ? "out" : "",
          !out && gauge(1 - hurt),
          make("span", "", name),
          make("small", "", out ?? conditions.join(", ")),
        ),
      );
    return make("div", "band", make("p", "", band), make("ul", "", ...there));
  });
  return bands.length > 0 && make("div", "field", ...bands);
}
