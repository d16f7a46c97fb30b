"use strict";

function setUpFilter() {
  const search = document.getElementById("search");
  const menu = document.getElementById("kind");
  const items = Array.from(
      document.querySelectorAll("[data-kind]"), (element) => ({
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
    for (const {element, kind, name} of items) {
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

  const names = new Intl.Collator(undefined, {numeric: true});
  const body = header.closest("table").tBodies[0];
  const entries = Array.from(body.rows, (row) => {
    const cell = row.cells[header.cellIndex];
    return {row, text: cell.textContent, order: cell.dataset.order};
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
  for (const {row} of entries) {
    body.append(row);
  }
}

setUpFilter();
for (const button of document.querySelectorAll("thead button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}

function describeValue(value, unit) {
  const ladders = {
    s: [[1, "s"], [1e-3, "ms"], [1e-6, "µs"], [1e-9, "ns"]],
    B: [[2 ** 30, "GiB"], [2 ** 20, "MiB"], [2 ** 10, "KiB"], [1, "B"]],
  };
  const ladder = Object.hasOwn(ladders, unit) ? ladders[unit] : [[1, unit]];
  const [size, symbol] = ladder.find(([step]) => Math.abs(value) >= step) || ladder[ladder.length - 1];
  return `about ${Number((value / size).toPrecision(3))} ${symbol}`;
}

function setUpChart(chart) {
  const line = chart.querySelector(".line");
  const {width, height} = chart.viewBox.baseVal;
  let points = null;
  let current = Infinity;

  // Parsed on first use: a page can hold hundreds of charts of a thousand points.
  function allPoints() {
    points = points || Array.from(line.getAttribute("d").matchAll(/(\d+),(\d+)/g), (found) => [+found[1], +found[2]]);
    return points;
  }

  function show(index) {
    current = Math.max(0, Math.min(allPoints().length - 1, index));
    const [commit, y] = allPoints()[current];
    const {top, bottom, unit} = line.dataset;
    const entry = document.getElementById("commits").children[commit].cloneNode(true);
    const value = describeValue(top - (y / height) * (top - bottom), unit);
    chart.querySelector(".cursor").setAttribute("d", `M${commit} ${y}h0`);
    chart.closest(".track").querySelector(".readout").replaceChildren(`${value} at `, ...entry.childNodes);
  }

  chart.addEventListener("pointermove", (event) => {
    const box = chart.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * width;
    const next = allPoints().findIndex(([commit]) => commit >= x - 0.5);
    show(next < 0 ? Infinity : next);
  });
  chart.addEventListener("focus", () => show(current));
  chart.addEventListener("keydown", (event) => {
    const target = {ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: Infinity}[event.key];
    if (target !== undefined) {
      event.preventDefault();
      show(target);
    }
  });
}

document.querySelectorAll(".course").forEach(setUpChart);
