// Sorting by a column, and rows that report a click, by pointer or by keyboard.

function onActivate(element, action) {
  element.onclick = (event) => {
    // A link that reports a pick is followed only into another tab, which spares a reload.
    if (element.href && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    if (element.href) event.preventDefault();
    action();
  };
  element.onkeydown = (event) => {
    if (event.target === element && (event.key === "Enter" || event.key === " ")) {
      event.preventDefault();
      action();
    }
  };
}

// Numbers come first, by size. The browser's own numeric order would put 0.5 before 0.25.
function compareTexts(one, other) {
  const [first, second] = [one, other].map((text) => (text.trim() ? Number(text.replace("−", "-")) : NaN));
  return isNaN(first) - isNaN(second) || first - second || one.localeCompare(other, undefined, { numeric: true });
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const isFigure = heading.classList.contains("figure");
  const current = heading.getAttribute("aria-sort");
  const descending = current ? current === "ascending" : isFigure;
  for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const compare = (one, other) =>
    isFigure ? one.dataset.value - other.dataset.value || 0 : compareTexts(one.textContent, other.textContent);
  const rows = [...body.rows].sort((above, below) => {
    const [one, other] = [above.cells[heading.cellIndex], below.cells[heading.cellIndex]];
    const gapsLast = ("value" in other.dataset) - ("value" in one.dataset);
    return gapsLast || (descending ? -1 : 1) * compare(one, other);
  });
  body.append(...rows);
}

// The item that an arrow key leads to. Among a table's cells, up and down keep to the column.
function neighbour(items, from, key) {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[key];
  const isVertical = key === "ArrowDown" || key === "ArrowUp";
  const column = (item) => item.closest("td, th")?.cellIndex;
  const line = isVertical ? items.filter((each) => column(each) === column(from)) : items;
  return step ? (line[line.indexOf(from) + step] ?? from) : { Home: items[0], End: items.at(-1) }[key];
}

// Tab stops once among the items, where a grid would otherwise take hundreds of presses to leave.
function shareOneTabStop(items) {
  const stopAt = (chosen) => items.forEach((each) => (each.tabIndex = each === chosen ? 0 : -1));
  stopAt(items.find((each) => each.ariaCurrent) ?? items[0]);
  for (const item of items) {
    item.onfocus = () => stopAt(item);
    item.addEventListener("keydown", (event) => {
      const next = neighbour(items, item, event.key);
      if (!next || event.altKey) return;
      event.preventDefault();
      next.focus();
    });
  }
}

function activateTables(root, report) {
  for (const heading of root.querySelectorAll("[data-sort]")) onActivate(heading, () => sortBy(heading));
  for (const row of root.querySelectorAll("[data-pick]")) onActivate(row, () => report(row.dataset.pick));
  for (const scroller of root.querySelectorAll(".scroller")) {
    const items = [...scroller.querySelectorAll("[data-sort], [data-pick]")];
    if (items.length) shareOneTabStop(items);
    else scroller.tabIndex = 0; // so that the keyboard can scroll it
  }
}
