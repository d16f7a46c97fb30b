// An opened row's chart, and the commit that is chosen in it. The address has that commit's id as at=.
// A passing mouse never changes the choice, so the commit's link stays while the mouse travels to it.
/* exported Explorer */
/* global address, dayOf, drawChart, drawToWidth, element, formatChange, formatValue, pointsOf, shape */
"use strict";

const REST_MILLISECONDS = 350;
const SHORTEST_DRAG_PIXELS = 8;
const COMMITS_AROUND_A_ZOOM = 15;
const KEY_STEPS = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity
};

class Explorer {
  constructor(track, commitRange, {key, name}) {
    this.key = key;
    this.track = track;
    this.commitRange = commitRange;
    this.commits = commitRange.commits;
    this.allPoints = pointsOf(track);
    this.picture = drawToWidth((width) => this.draw(width));
    this.tip = element("div", {class: "tip", hidden: true});
    this.chart = element(
        "div", {class: "chart", tabindex: 0, role: "slider", "aria-label": `Commits of ${name}`}, this.picture,
        this.tip);
    this.readout = element("div", {class: "readout"});
    const zoom = element("button", {type: "button", class: "zoom"}, "Zoom in here");
    zoom.addEventListener("click", () => this.zoom());
    const help = "Click or tap a point, or use the arrow keys, to choose a commit. Drag the mouse to choose a range. " +
        "The band is the noise, an upright line is a change, and a sloping one is a creep.";
    this.box = element(
        "div", {class: "explorer"}, this.chart, element("div", {class: "card chosen"}, this.readout, zoom),
        element("p", {class: "help"}, help));
    this.listen();
    address.watch(() => this.update());
  }

  listen() {
    const on = (type, handle) =>
        this.chart.addEventListener(type, (event) => this.drawn && this.points.length > 0 && handle(event));
    on("pointerdown", (event) => {
      this.pressedAt = event.pointerType === "mouse" && event.button === 0 ? event : null;
      this.chart.setPointerCapture(event.pointerId);
    });
    on("pointermove", (event) => event.pointerType === "mouse" && this.hover(event));
    on("pointerleave", () => this.leave());
    on("click", (event) => {
      const start = this.dragStart(event);
      const point = this.pointNear(event);
      this.leave();
      return start && start !== point ? this.commitRange.set(start.place, point.place) : this.choose(point);
    });
    on("keydown", (event) => {
      if (event.key in KEY_STEPS && !event.altKey && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        const index = this.points.indexOf(this.chosen) + KEY_STEPS[event.key];
        this.choose(this.points[Math.max(0, Math.min(this.points.length - 1, index))]);
      }
    });
  }

  update() {
    if (!`${this.key} `.startsWith(`${address.get("open")} `)) {
      return;
    }
    if (!this.box.contains(this.commitRange.controls())) {
      this.box.prepend(this.commitRange.controls());
    }
    const range = this.commitRange.get();
    if (String(range) !== String(this.range)) {
      this.range = range;
      this.points = this.allPoints.filter(({place}) => place >= range[0] && place <= range[1]);
      if (this.drawn) {
        this.picture.replaceChildren(this.draw(this.width));
      }
    }
    const at = (wanted) => this.points.find(({place}) => place === wanted);
    const lastStep = this.track.changes.filter(({isCreep, to}) => !isCreep && at(to)).pop();
    this.held = at(this.commitRange.placeOf("at"));
    this.show(this.held || (lastStep && at(lastStep.to)) || this.points[this.points.length - 1]);
  }

  draw(width) {
    this.width = width;
    this.drawn = drawChart({track: this.track, commits: this.commits, points: this.points, range: this.range, width});
    this.sweep = shape("path", {class: "sweep"});
    this.ring = shape("circle", {class: "ring", r: 5.5});
    this.drawn.svg.append(this.sweep, this.ring);
    this.placeRing();
    return this.drawn.svg;
  }

  placeRing() {
    this.ring.setAttribute("visibility", this.chosen ? "visible" : "hidden");
    if (this.chosen) {
      this.ring.setAttribute("cx", this.drawn.x(this.chosen.place));
      this.ring.setAttribute("cy", this.drawn.y(this.chosen.value));
    }
  }

  /** Height counts for little, but enough to pick a spike out of a crowd. */
  pointNear({clientX, clientY}) {
    const {left, top} = this.chart.getBoundingClientRect();
    const distance = ({place, value}) =>
        Math.abs(this.drawn.x(place) - (clientX - left)) + 0.03 * Math.abs(this.drawn.y(value) - (clientY - top));
    return this.points.reduce((best, point) => distance(point) < distance(best) ? point : best);
  }

  /** The point where a drag began, if the mouse is dragging. */
  dragStart(event) {
    const isDrag = this.pressedAt && Math.abs(event.clientX - this.pressedAt.clientX) >= SHORTEST_DRAG_PIXELS;
    return isDrag ? this.pointNear(this.pressedAt) : null;
  }

  hover(event) {
    const point = this.pointNear(event);
    const {x, top, bottom} = this.drawn;
    const start = event.buttons === 1 && this.dragStart(event) || point;
    const commit = this.commits[point.place];
    this.sweep.setAttribute("d", `M${x(start.place)} ${top}H${x(point.place)}V${bottom}H${x(start.place)}z`);
    this.tip.replaceChildren(element("b", {}, this.valueText(point)), ` ${commit.label} ${dayOf(commit)}`);
    this.tip.hidden = false;
    const left = x(point.place) - this.tip.offsetWidth / 2;
    this.tip.style.left = `${Math.max(0, Math.min(this.width - this.tip.offsetWidth, left))}px`;
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.held || this.show(point), REST_MILLISECONDS);
  }

  leave() {
    clearTimeout(this.resting);
    this.pressedAt = null;
    this.tip.hidden = true;
    this.sweep.removeAttribute("d");
  }

  choose(point) {
    address.set({at: this.commits[point.place].id}, {replace: true});
  }

  zoom() {
    if (this.chosen) {
      const reach = Math.max(2, Math.min(COMMITS_AROUND_A_ZOOM, Math.floor((this.range[1] - this.range[0]) / 4)));
      const {place} = this.chosen;
      this.choose(this.chosen);
      this.commitRange.set(place - reach, place + reach);
    }
  }

  valueText({value}) {
    return formatValue(value, this.track.unit);
  }

  show(point) {
    if (point && point === this.chosen) {
      return;
    }
    this.chosen = point;
    this.readout.replaceChildren(...point ? this.describe(point) : ["These commits have no result."]);
    const values =
        {min: 1, max: this.allPoints.length, now: this.allPoints.indexOf(point) + 1, text: this.readout.textContent};
    Object.entries(values).forEach(([name, value]) => this.chart.setAttribute(`aria-value${name}`, value));
    if (this.drawn) {
      this.placeRing();
    }
  }

  describe(point) {
    const commit = this.commits[point.place];
    const previous = this.allPoints[this.allPoints.indexOf(point) - 1];
    const label = element("code", {}, commit.label);
    const difference = previous && previous.value > 0 &&
        `${formatChange(point.value / previous.value - 1)} against ${this.commits[previous.place].label}`;
    return [
      element(
          "p", {}, element("b", {class: "value"}, this.valueText(point)), " ", element("small", {}, difference || "")),
      element(
          "p", {}, " ", commit.url ? element("a", {href: commit.url}, label) : label, " ",
          element("time", {}, `${dayOf(commit)} ${commit.date.slice(11, 16)} UTC`), " ",
          commit.subject ? element("q", {}, commit.subject) : null),
    ];
  }
}
