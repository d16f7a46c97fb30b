// Starts the comparison page.
/* global List, element, fillDetail, meaningOf, smallInterval, smallRuns, whenLoaded */
"use strict";

const KINDS = [
  "fails the gate",
  "regression",
  "past a limit",
  "failed",
  "accepted regression",
  "suspect",
  "not measured",
  "improvement",
  "missing",
  "unavailable",
  "incomparable",
  "added",
  "inconclusive",
  "unchanged",
  "memory not worse",
  "not gated",
];

function addSmallPlots(row, tableRow) {
  if (row.change && row.change.value !== null) {
    tableRow.querySelector(".range").prepend(smallInterval(row));
  }
  tableRow.querySelector(".strips").replaceChildren(row.base || row.candidate ? smallRuns(row) : "");
  tableRow.querySelector(".verdict").firstElementChild.title = meaningOf(row);
}

whenLoaded((rows) => {
  // On a phone the table matters more than these.
  if (matchMedia("(max-width: 600px)").matches) {
    document.querySelectorAll("details[open]").forEach((details) => details.removeAttribute("open"));
  }
  if (!rows) {
    return;
  }
  document.querySelector(".key").append(element(
      "p", {class: "help wide-only"},
      "In Interval, worse is to the right and the dashed lines are the threshold. In Runs, the base is above (round) " +
          "and the candidate below (square)."));
  new List({
    kinds: KINDS,
    decorate: (item) => addSmallPlots(rows[item.index], item.row),
    open: (item, cell) => fillDetail(rows[item.index], item.row, cell),
  });
});
