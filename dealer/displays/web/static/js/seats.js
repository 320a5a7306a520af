// Everyone's points, who has the bank, and whose turn it is.

import { draw, el, signed, trend } from "./dom.js";
import { counter, named } from "./people.js";
import { say } from "./words.js";

function phoneIcon(awake) {
  const label = say(awake ? "phone.awake" : "phone.asleep");
  return el(`span.icon.${awake ? "phone" : "phone-asleep"}`, { role: "img", title: label, "aria-label": label });
}

export function drawSeats(list, { table, phones }, who) {
  const changes = new Map(table.round?.changes);
  const awake = new Map(phones);
  const row = ({ name, points, bot }) =>
    el(
      "li.seat",
      { "aria-current": name === who },
      counter(name),
      named(name),
      name === table.banker && el("span.seal", { role: "img", "aria-label": say("banker"), lang: "ja" }, "親"),
      bot && el("span.tag", say("bot")),
      awake.has(name) && phoneIcon(awake.get(name)),
      el(
        "span.score",
        changes.get(name) ? el(`span.change.${trend(changes.get(name))}`, signed(changes.get(name))) : null,
        el("b.points", points),
      ),
    );
  list.style.setProperty("--seats", table.seats.length);
  draw(list, [table.seats, table.banker, [...changes], phones, who], () => table.seats.map(row));
}
