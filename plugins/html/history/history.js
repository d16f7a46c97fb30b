// Starts the history's page.
/* global CommitRange, Explorer, List, element, sparkline, whenLoaded */
"use strict";

whenLoaded(({commits, tracks}) => {
  const commitRange = new CommitRange(commits);
  const list = new List({
    kinds: [
      "still worse", "failed", "unconfirmed jump", "gone", "regression", "improvement", "creep", "steady", "not gated"
    ],
    decorate: ({row, index}) => row.querySelector(".trend").replaceChildren(sparkline(tracks[index], commits.length)),
    open: (item, cell) => cell.prepend(new Explorer(tracks[item.index], commitRange, item).box),
  });
  for (const name of document.querySelectorAll(".summary [data-row]")) {
    const button = element("button", {type: "button"}, name.textContent);
    button.addEventListener("click", () => list.reveal(list.items[name.dataset.row], {from: "", to: "", at: ""}));
    name.replaceChildren(button);
  }
});
