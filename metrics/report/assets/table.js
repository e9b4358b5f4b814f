// Sorting by a column, and rows that report a click.

function onActivate(element, action) {
  element.onclick = action;
  element.onkeydown = (event) => {
    if (event.target === element && (event.key === "Enter" || event.key === " ")) {
      event.preventDefault();
      action();
    }
  };
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const isFigure = heading.classList.contains("figure");
  const current = heading.getAttribute("aria-sort");
  const descending = current ? current === "ascending" : isFigure;
  for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const compare = (one, other) =>
    isFigure
      ? one.dataset.value - other.dataset.value || 0
      : one.textContent.localeCompare(other.textContent, undefined, { numeric: true });
  const rows = [...body.rows].sort((above, below) => {
    const [one, other] = [above.cells[heading.cellIndex], below.cells[heading.cellIndex]];
    const gapsLast = ("value" in other.dataset) - ("value" in one.dataset);
    return gapsLast || (descending ? -1 : 1) * compare(one, other);
  });
  body.append(...rows);
}

function activateTables(root, report) {
  for (const heading of root.querySelectorAll("[data-sort]")) onActivate(heading, () => sortBy(heading));
  for (const row of root.querySelectorAll("[data-pick]")) onActivate(row, () => report(row.dataset.pick));
}
