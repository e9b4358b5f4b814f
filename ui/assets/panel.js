// Shows HTML from the server, which has escaped all text in it, and brings it to life.

const panels = new WeakMap();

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
  activateTables(root, (picked) => setTriggerValue("pick", picked));
  activateHighlights(root, state);
  activateLinks(root, state);
  if (focused !== undefined) root.querySelector(`[data-pick="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}
