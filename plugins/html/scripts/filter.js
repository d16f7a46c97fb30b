// The list's search box, and its buttons for the kinds.
/* exported setUpFilter, filtered */
/* global address, element */
"use strict";

function setUpSearch() {
  const search = document.getElementById("search");
  // All that is typed in one go is one step for Back.
  let isTyping = false;
  search.addEventListener("input", () => {
    address.set({q: search.value}, {replace: isTyping});
    isTyping = true;
  });
  address.watch(() => {
    isTyping = false;
    if (search.value !== address.get("q")) {
      search.value = address.get("q");
    }
  });
}

function setUpKinds(items, order) {
  const counts = new Map([["", items.length], ...order.map((kind) => [kind, 0])]);
  for (const kind of items.flatMap((item) => item.kinds)) {
    counts.set(kind, (counts.get(kind) || 0) + 1);
  }
  for (const [kind, count] of Array.from(counts).filter(([, count]) => count > 0)) {
    const button = element("button", {type: "button", value: kind}, kind || "all", " ", element("b", {}, count));
    button.addEventListener("click", () => address.set({kind: address.get("kind") === kind ? "" : kind}));
    address.watch(() => button.setAttribute("aria-pressed", address.get("kind") === kind));
    document.getElementById("kinds").append(button);
  }
}

function setUpFilter(items, kindOrder) {
  setUpSearch();
  setUpKinds(items, kindOrder);
  document.querySelector(".filter").hidden = false;
}

/** The items of the chosen kind that have every word of the search. */
function filtered(items) {
  const kind = address.get("kind");
  // A Go benchmark's row lacks the prefix of its function's name.
  const words = address.get("q").toLowerCase().split(/\s+/).map((word) => word.replace(/^benchmark(?=.{2})/, ""));
  return items.filter((item) => (!kind || item.kinds.includes(kind)) && words.every((w) => item.words.includes(w)));
}
