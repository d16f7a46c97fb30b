// Brings the table of list.h to life. Only a window of its rows is in the document, so a long list stays quick.
//
//   const list = new List({
//     kinds: ["regression", "unchanged"],  // the order of the filter's buttons; other kinds follow
//     decorate(item) {},                   // once, when its row first enters the window: draw small plots here
//     open(item, cell) {},                 // once, when it first opens: fill `cell`, which has any html_detail
//   });
//
// An item is {index, key, name, kinds, row}. `index` is its place in the table as it was written, and so in the page's
// data. list.reveal(item) opens one from elsewhere on the page, as does a link to #open=KEY.
/* exported List */
/* global address, element, filtered, setUpFilter, setUpSort, sorted */
"use strict";

const WINDOW_ROWS = 100;

class List {
  constructor({kinds = [], decorate = () => {}, open}) {
    this.decorate = decorate;
    this.fill = open;
    this.table = document.getElementById("list");
    this.body = this.table.tBodies[0];
    this.items = Array.from(this.body.querySelectorAll(":scope > [data-key]"), List.itemOf);
    this.body.replaceChildren();
    this.table.classList.add("ready");
    this.earlier = this.moreButton("earlier", () => this.widen(this.start - WINDOW_ROWS, this.end, this.start - 1));
    this.later = this.moreButton("later", () => this.widen(this.start, this.end + WINDOW_ROWS, this.end));
    this.nothing = element("p", {class: "nothing"}, "Nothing matches. ", element("a", {href: "#"}, "Show all"));
    this.unknown = element("p", {class: "remark unknown", role: "status", hidden: true});
    document.querySelector("header").after(this.unknown);
    this.table.before(this.earlier);
    this.table.after(this.nothing, this.later);
    setUpFilter(this.items, kinds);
    setUpSort();
    address.watch(() => this.update());
  }

  static itemOf(row, index) {
    const key = row.getAttribute("data-key");
    const name = row.firstElementChild.textContent;
    const next = row.nextElementSibling;
    const detail = next && next.className === "detail" ? next : null;
    const kinds = row.getAttribute("data-kinds").split(",").filter(Boolean);
    return {
      index,
      key,
      name,
      kinds,
      row,
      detail,
      words: `${name} ${key.replace(/ \w+$/, "")} ${row.dataset.words || ""}`.toLowerCase()
    };
  }

  /** Opens `item` and scrolls to it. A filter that hides it is cleared. */
  reveal(item, alsoSet = {}) {
    address.set({...alsoSet, open: item.key, ...this.matches.includes(item) ? {} : {q: "", kind: ""}});
    this.bringIntoView(item);
  }

  moreButton(id, show) {
    const button = element("button", {type: "button", class: "more", id});
    button.addEventListener("click", show);
    return button;
  }

  /** The focus moves to the `nearest` new row, as the button that had it is now far away or gone. */
  widen(start, end, nearest) {
    this.showRows(start, end);
    this.matches[nearest].button.focus();
  }

  update() {
    const isFirst = !this.matches;
    const sort = address.get("sort");
    const view = JSON.stringify([sort, address.get("kind"), address.get("q")]);
    const wanted = address.get("open");
    const item = this.items.find(({key}) => key === wanted || key.startsWith(`${wanted} `));
    this.unknown.textContent = wanted && !item ? `This page has no row "${wanted}".` : "";
    this.unknown.hidden = !this.unknown.textContent;
    if (sort !== this.sort) {
      this.sort = sort;
      this.ordered = sorted(this.items);
    }
    if (view !== this.view) {
      this.view = view;
      this.matches = filtered(this.ordered);
      this.body.replaceChildren();
      this.start = this.end = 0;
      this.showRows(0, WINDOW_ROWS);
      document.getElementById("shown").value = `${this.matches.length} of ${this.items.length} shown`;
      this.nothing.hidden = this.matches.length > 0;
    }
    if (item !== this.opened) {
      this.setOpened(item);
      if (item && !this.isToggling) {
        this.bringIntoView(item, {focus: !isFirst});
      }
    }
  }

  /** Makes the window hold matches[start] to matches[end - 1]. It must include the present window, if there is one. */
  showRows(start, end) {
    start = Math.max(0, start);
    end = Math.min(this.matches.length, end);
    const rowsOf = (from, to) => this.matches.slice(from, to).map((item) => this.prepared(item).row);
    this.body.prepend(...rowsOf(start, this.start));
    this.body.append(...rowsOf(this.end, end));
    [this.start, this.end] = [start, end];
    if (this.opened && this.opened.row.isConnected && !this.opened.detail.isConnected) {
      this.opened.row.after(this.opened.detail);
    }
    for (const [button, left] of [[this.earlier, start], [this.later, this.matches.length - end]]) {
      button.hidden = left === 0;
      button.textContent = `Show ${Math.min(left, WINDOW_ROWS)} more of the ${left} ${button.id} rows`;
    }
  }

  prepared(item) {
    if (!item.button) {
      const cell = item.row.cells[0];
      const [title, ...rest] = cell.childNodes;
      // A long name breaks after its separators, rather than inside a word.
      const parts = title instanceof Text ? title.data.match(/[^/_.:,]*[/_.:,]*/g).filter(Boolean) : [title];
      const name = parts.map((part, i) => [i > 0 && element("wbr"), part]);
      item.button = element("button", {type: "button", "aria-expanded": "false"}, name, rest);
      cell.replaceChildren(item.button);
      item.row.addEventListener("click", (event) => this.toggle(item, event));
      this.decorate(item);
    }
    return item;
  }

  toggle(item, event) {
    const control = event.target.closest("a, button, summary");
    const isSelecting = !getSelection().isCollapsed && item.row.contains(getSelection().anchorNode);
    if (control ? control !== item.button : isSelecting) {
      return;
    }
    // Closing a row above must not move this one from under the pointer.
    const top = item.row.getBoundingClientRect().top;
    this.isToggling = true;
    address.set({open: item === this.opened ? "" : item.key});
    this.isToggling = false;
    scrollBy(0, item.row.getBoundingClientRect().top - top);
  }

  setOpened(item) {
    if (this.opened) {
      this.opened.detail.remove();
      this.opened.row.classList.remove("open");
      this.opened.button.setAttribute("aria-expanded", "false");
    }
    this.opened = item;
    if (!item) {
      return;
    }
    this.prepared(item).button.setAttribute("aria-expanded", "true");
    item.row.classList.add("open");
    item.detail = item.detail || element("tr", {class: "detail"}, element("td", {colspan: item.row.cells.length}));
    item.row.after(item.detail);
    if (!item.isFilled) {
      item.isFilled = true;
      this.fill(item, item.detail.cells[0]);
    }
  }

  bringIntoView(item, {focus = true} = {}) {
    const place = this.matches.indexOf(item);
    if (place < 0) {
      return;
    }
    if (!item.row.isConnected) {
      this.body.replaceChildren();
      this.start = this.end = place;
      this.showRows(place - WINDOW_ROWS / 2, place + WINDOW_ROWS / 2);
    }
    // Later, as the opened row's plots make the page longer when they are drawn.
    const scroll = () => item.row.scrollIntoView();
    scroll();
    requestAnimationFrame(() => requestAnimationFrame(scroll));
    if (focus) {
      item.button.focus({preventScroll: true});
    }
  }
}
