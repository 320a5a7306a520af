// Everyone's points, who has the bank, and whose turn it is.

import { draw, el, signed, trend } from "./dom.js";
import { counter, named } from "./people.js";
import { say } from "./words.js";

const icon = (picture, word) => el(`span.icon.${picture}`, { role: "img", title: say(word), "aria-label": say(word) });
const phoneIcon = (awake) => (awake ? icon("phone", "phone.awake") : icon("phone-asleep", "phone.asleep"));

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
      bot && icon("bot", "bot"),
      awake.has(name) && phoneIcon(awake.get(name)),
      el(
        "span.score",
        changes.get(name) ? el(`span.change.${trend(changes.get(name))}`, signed(changes.get(name))) : null,
        el("b.points", points),
      ),
    );
  list.style.setProperty("--seats", table.seats.length);
  list.style.setProperty("--digits", Math.max(1, ...table.seats.map((seat) => String(seat.points).length)));
  draw(list, [table.seats, table.banker, [...changes], phones, who], () => table.seats.map(row));
}
