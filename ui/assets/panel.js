// Shows HTML from the server, which has escaped all text in it, and brings it to life.

const panels = new WeakMap();

// On a phone, the column that a click changes is below the one clicked, and may be out of sight.
function revealNextColumn(root) {
  const column = root.getRootNode().host.closest('[data-testid="stColumn"]');
  const next = column?.nextElementSibling;
  const top = next?.getBoundingClientRect().top;
  if (top >= column?.getBoundingClientRect().bottom && top > innerHeight - 160) {
    next.style.scrollMarginTop = "40vh";
    next.scrollIntoView({ behavior: "smooth" });
  }
}

// Within its table only: scrollIntoView would move the page too.
function scrollToRow(row) {
  const scroller = row.closest(".scroller");
  if (row.offsetTop + row.offsetHeight > scroller.clientHeight) scroller.scrollTop = row.offsetTop - scroller.clientHeight / 2;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".panel");
  if (!panels.has(root)) panels.set(root, {});
  const state = panels.get(root);
  root.style.cssText = data.style;
  if (state.html === data.html) return;

  const focused = parentElement.activeElement?.dataset.pick;
  const scrolled = [...root.querySelectorAll(".scroller")].map((each) => [each.scrollLeft, each.scrollTop]);
  root.innerHTML = state.html = data.html;
  root.querySelectorAll(".scroller").forEach((each, at) => each.scrollTo(...(scrolled[at] ?? [0, 0])));
  if (!scrolled.length) root.querySelectorAll(".scroller tr[aria-current]").forEach(scrollToRow);
  activateTables(root, (picked) => {
    setTriggerValue("pick", picked);
    revealNextColumn(root);
  });
  activateHighlights(root, state);
  activateLinks(root, state);
  if (focused !== undefined) root.querySelector(`[data-pick="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}
