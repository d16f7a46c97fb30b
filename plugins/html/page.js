"use strict";

function setUpFilter() {
  const search = document.getElementById("search");
  const menu = document.getElementById("kind");
  const items = Array.from(document.querySelectorAll("[data-kind]"), (element) => ({
    element,
    kind: element.dataset.kind,
    name: element.querySelector(".name").textContent.toLowerCase(),
  }));
  for (const kind of new Set(items.map((item) => item.kind))) {
    menu.add(new Option(kind, kind));
  }

  function apply() {
    const words = search.value.toLowerCase().split(/\s+/);
    let shown = 0;
    for (const { element, kind, name } of items) {
      element.hidden = !((menu.value === "" || menu.value === kind) && words.every((word) => name.includes(word)));
      shown += element.hidden ? 0 : 1;
    }
    document.getElementById("shown").value = `${shown} of ${items.length} shown`;
  }
  search.addEventListener("input", apply);
  menu.addEventListener("change", apply);
  search.closest(".filter").hidden = false;
  apply();
}

function sortBy(header) {
  const direction = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of header.parentElement.children) {
    other.removeAttribute("aria-sort");
  }
  header.setAttribute("aria-sort", direction === 1 ? "ascending" : "descending");

  const names = new Intl.Collator(undefined, { numeric: true });
  const body = header.closest("table").tBodies[0];
  const entries = Array.from(body.rows, (row) => {
    const cell = row.cells[header.cellIndex];
    return { row, text: cell.textContent, order: cell.dataset.order };
  });
  entries.sort((a, b) => {
    if (a.order === undefined) {
      return direction * names.compare(a.text, b.text);
    }
    // A cell with no number goes last in both directions.
    return (a.order === "") - (b.order === "") || direction * (a.order - b.order);
  });
  // Emptying first is many times quicker than moving thousands of rows that are laid out.
  body.replaceChildren();
  for (const { row } of entries) {
    body.append(row);
  }
}

setUpFilter();
for (const button of document.querySelectorAll("thead button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
