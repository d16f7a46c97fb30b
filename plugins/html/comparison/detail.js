// The opened row.
/* exported fillDetail */
/* global counted, coursePlot, drawToWidth, element, intervalPlot, meaningOf, nextSteps, runsPlot, runsTable, sidesOf */
/* global layoutsTable */
"use strict";

const CLOCKS = {
  "wall": "in turns",
  "wall-less-cpu-wait": "in turns",
  "duet": "at once, on one CPU",
  "relay": "at once, paused in turn",
};

function isSmallButUnproven({p, low, high}) {
  return Number(p.replace("<", "")) < 0.05 && low <= 0 && high >= 0;
}

function card(style, title, ...content) {
  return element("section", {class: `card ${style}`}, element("h3", {}, title), content);
}

function plotCard(style, title, draw, caption, ...more) {
  return card(style, title, element("figure", {}, drawToWidth(draw), element("figcaption", {}, caption)), more);
}

function bullets(items) {
  return element("ul", {}, items.map((item) => element("li", {}, item)));
}

/** The figures of the table's row, as a narrow screen hides most of them. */
function factsOf(row, tableRow) {
  const [base, candidate] = Array.from(tableRow.querySelectorAll(".figure"), (cell) => cell.textContent);
  const fact = (name, value, remark) => element(
      "div", {}, element("dt", {}, name), element("dd", {}, value, remark && [" ", element("small", {}, remark)]));
  const {change} = row;
  return element(
      "dl", {class: "facts"}, row.base && fact("Base", base, counted(row.base.runs.length, "run")),
      row.candidate && fact("Candidate", candidate, counted(row.candidate.runs.length, "run")), change && [
        fact("Change", change.text),
        fact("Interval", change.interval),
        fact("Threshold", change.threshold),
        change.p !== "n/a" &&
            fact("p-value", change.p, isSmallButUnproven(change) && "too large among this many rows and looks"),
        row.clock && fact("Sides ran", CLOCKS[row.clock]),
      ]);
}

function intervalCard(row) {
  const title = "The change against the threshold";
  if (row.change.value === null) {
    return card(
        "verdict-plot", title,
        element(
            "p", {class: "help"},
            "The base is zero, so the change has no percentage. It is judged as a plain difference."));
  }
  const side = row.better === "higher" ? "left" : "right";
  const shading = row.better === "unknown" ? "" : ` A regression lies in the shaded part, ${side} of the dashed line.`;
  return plotCard(
      "verdict-plot", title, (width) => intervalPlot(row, width),
      `The dot is the estimate, and the bar is its interval.${shading}`);
}

function runsCards(row) {
  const sides = sidesOf(row);
  const values = element("details", {}, element("summary", {}, "The value of every run"));
  values.addEventListener("toggle", () => values.append(runsTable(row)), {once: true});
  const key = sides.map(({role}) => element("span", {class: `mark ${role}`}, `${role} `));
  const [title, caption] = sides[0].rounds ?
      [
        "The pairs over time",
        "A line joins the two runs of each round. If both ends move together, the machine drifted."
      ] :
      [
        "The runs in order",
        sides.length > 1 ? "These sides were not measured in turns, so their runs are not pairs." : ""
      ];
  return {
    spread: plotCard(
        "spread", "Every run", (width) => runsPlot(row, width),
        "Each dot is one run. The upright line is that side's own figure."),
    course: plotCard("course", title, (width) => coursePlot(row, width), [key, caption], values),
  };
}

function layoutsCard(row) {
  return card(
      "layouts", "The runs by layout", layoutsTable(row),
      element(
          "p", {class: "help"},
          "Each layout puts the same code at another place in memory. The verdict is for their mean."));
}

/** Stretches the frames so that `frame` fills the width. `places` holds the left edge and the width of each. */
function zoomFlame(frames, places, frame) {
  const [start, span] = places[frames.indexOf(frame)];
  frames.forEach((each, i) => {
    const [left, right] = [places[i][0], places[i][0] + places[i][1]].map(
        (edge) => Math.max(0, Math.min(100, 100 * (edge - start) / span)));
    each.setAttribute("x", `${left}%`);
    each.setAttribute("width", `${right - left}%`);
  });
}

/** A finger cannot hover, and a narrow frame has no room for its name. */
function addFlameReadout(flame) {
  const readout = element("p", {class: "readout", "aria-live": "polite"}, "Choose a function to see its cost.");
  const frames = Array.from(flame.children);
  let chosen = -1;
  const choose = (index) => {
    chosen = Math.max(0, Math.min(frames.length - 1, index));
    frames.forEach((frame, i) => frame.classList.toggle("chosen", i === chosen));
    readout.textContent = frames[chosen].querySelector("title").textContent;
  };
  frames.forEach((frame, i) => frame.addEventListener("click", () => choose(i)));
  flame.setAttribute("tabindex", 0);
  flame.setAttribute("aria-label", "Flame graph. The left and right arrow keys move between functions.");
  flame.addEventListener("keydown", (event) => {
    const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (step) {
      event.preventDefault();
      choose(chosen + step);
    }
  });
  const places = frames.map((frame) => ["x", "width"].map((name) => parseFloat(frame.getAttribute(name))));
  const zoomButton = (text, target) => {
    const button = element("button", {type: "button"}, text);
    button.addEventListener("click", () => zoomFlame(frames, places, frames[target()]));
    return button;
  };
  flame.after(
      readout,
      element(
          "p", {class: "flame-zoom"}, zoomButton("Zoom in on it", () => Math.max(0, chosen)), " ",
          zoomButton("Show all", () => 0)));
}

function fillDetail(row, tableRow, cell) {
  const causes = cell.querySelector(".causes");
  const notes = Array.from(tableRow.querySelectorAll(".note"), (note) => note.textContent);
  const runs = sidesOf(row).length > 0 ? runsCards(row) : {};
  cell.querySelectorAll(".flame").forEach(addFlameReadout);
  const cards = [
    runs.spread,
    row.change && intervalCard(row),
    runs.course,
    row.layouts && layoutsCard(row),
    element(
        "div", {class: "words"}, notes.length > 0 && card("notes", "Notes", bullets(notes)),
        card("next", "What to do next", bullets(nextSteps(row, Boolean(causes))))),
    causes,
  ];
  cell.append(
      element("p", {class: "meaning"}, meaningOf(row)), factsOf(row, tableRow),
      element("div", {class: "cards"}, cards));
}
