// Every run of a row: side by side on one axis, in the order of measuring, and as a table.
/* exported sidesOf, smallRuns, runsPlot, coursePlot, runsTable, layoutsTable */
/* global bottomAxis, counted, element, extentOf, formatValue, labelWidth, leftAxis, linearScale, roundTicks, shape,
   valueTicks */
"use strict";

/** The sides that have runs. A run's place is its round if the sides took turns, and else its number. */
function sidesOf(row) {
  const sides = ["base", "candidate"].filter((role) => row[role]).map((role) => ({role, ...row[role]}));
  const firstRound = Math.min(...sides.map(({rounds}) => rounds ? rounds[0] : 0));
  const placesOf = ({runs, rounds}) => runs.map((_, i) => 1 + (rounds ? rounds[i] - firstRound : i));
  return sides.map((side) => ({...side, places: placesOf(side)}));
}

/** Each place that has a run, in order, with the {base, candidate} measured there. */
function runsByPlace(sides) {
  const places = new Map();
  for (const {role, runs, places: at} of sides) {
    runs.forEach((value, i) => places.set(at[i], {...places.get(at[i]), [role]: value}));
  }
  return Array.from(places).sort(([a], [b]) => a - b);
}

function extentOfRuns(sides, narrowest) {
  return extentOf(sides.flatMap((side) => [...side.runs, side.value]), narrowest);
}

function dots({role, runs}, spotOf) {
  const dot = (value, i) => `M${spotOf(value, i).map((pixels) => pixels.toFixed(1)).join(" ")}h0`;
  return shape("path", {class: role, d: runs.map(dot).join("")});
}

function describeRuns(sides) {
  return sides.map(({role, runs}) => `${counted(runs.length, "run")} of the ${role}`).join(", ");
}

function smallRuns(row) {
  const [width, height] = [120, 28];
  const sides = sidesOf(row);
  const x = linearScale(extentOfRuns(sides, 0.1), [4, width - 4]);
  return shape(
      "svg", {width, height, role: "img", "aria-label": describeRuns(sides)},
      sides.map((side) => dots(side, (value) => [x(value), side.role === "base" ? 7 : 21])));
}

function runsPlot(row, width) {
  const [left, lane] = [72, 42];
  const sides = sidesOf(row);
  const bottom = lane * sides.length;
  const extent = extentOfRuns(sides);
  const x = linearScale(extent, [left, width - 6]);
  // The golden ratio spreads equal runs evenly over the lane, so that none hides another.
  const spread = (i) => ((0.5 + 0.618 * i) % 1 - 0.5) * (lane - 18);
  const draw = (side, index) => {
    const middle = lane * (index + 0.5);
    return [
      shape("text", {x: 0, y: middle + 4}, side.role),
      shape("path", {class: "centre", d: `M${x(side.value)} ${middle - lane / 2 + 4}v${lane - 8}`}),
      dots(side, (value, i) => [x(value), middle + spread(i)]),
    ];
  };
  return shape(
      "svg", {width, height: bottom + 22, role: "img", "aria-label": describeRuns(sides)},
      bottomAxis(valueTicks(extent, row.unit, (width - left) / 90), x, {top: 0, bottom, width}), sides.map(draw));
}

function coursePlot(row, width) {
  const [top, bottom] = [8, 140];
  const sides = sidesOf(row);
  const places = runsByPlace(sides);
  const last = places[places.length - 1][0];
  const extent = extentOfRuns(sides);
  const ticks = valueTicks(extent, row.unit, 4);
  const left = labelWidth(ticks);
  const x = linearScale([0.5, last + 0.5], [left, width - 2]);
  const y = linearScale(extent, [bottom, top]);
  const wholeTicks =
      roundTicks([1, last], width / 70).filter(Number.isInteger).map((value) => ({value, text: `${value}`}));
  const pairs = places.filter(([, pair]) => sides[0].rounds && "base" in pair && "candidate" in pair);
  return shape(
      "svg", {width, height: bottom + 22, role: "img", "aria-label": `${describeRuns(sides)}, in order`},
      leftAxis(ticks, y, {left, right: width}), bottomAxis(wholeTicks, x, {top: bottom, bottom, width}),
      pairs.length > 0 &&
          shape(
              "path",
              {class: "pair", d: pairs.map(([at, pair]) => `M${x(at)} ${y(pair.base)}V${y(pair.candidate)}`).join("")}),
      sides.map((side) => dots(side, (value, i) => [x(side.places[i]), y(value)])));
}

function runsTable(row) {
  const sides = sidesOf(row);
  const like = Math.min(...sides.map((side) => Math.abs(side.value) || Infinity));
  const text = (value) => value === undefined ? "–" : formatValue(value, row.unit, isFinite(like) ? like : value);
  const line = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {class: "number"}, cell)));
  return element(
      "table", {class: "runs"},
      element("thead", {}, line("th", [sides[0].rounds ? "round" : "run", ...sides.map((side) => side.role)])),
      element(
          "tbody", {},
          runsByPlace(sides).map(([at, runs]) => line("td", [at, ...sides.map(({role}) => text(runs[role]))]))));
}

/** Two rounds running have one layout. */
function layoutsTable(row) {
  const line = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {class: "number"}, cell)));
  const middle = ({runs, rounds}, layout) => {
    const values =
        runs.filter((_, i) => Math.floor((rounds[i] - 1) / 2) % row.layouts.length === layout).sort((a, b) => a - b);
    return formatValue(values[Math.floor(values.length / 2)], row.unit, row.base.value);
  };
  return element(
      "table", {class: "runs"}, element("thead", {}, line("th", ["layout", "base", "candidate", "change"])),
      element(
          "tbody", {}, row.layouts.map((change, i) => line("td", [
                                         i ? i + 1 : "as built", middle(row.base, i), middle(row.candidate, i), change
                                       ]))));
}
