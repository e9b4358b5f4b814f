// Shows HTML from the server, which has escaped all text in it. Bars grow from where they were.

const GROWTH = { duration: 400, easing: "ease-out" };
const shown = new WeakMap();

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".room");
  root.onclick = ({ target }) => {
    const button = target.closest("[data-pick]");
    if (button) setTriggerValue("pick", button.dataset.pick);
  };
  if (shown.get(root) === data.html) return;
  shown.set(root, data.html);

  const all = (selector) => [...root.querySelectorAll(selector)];
  const widths = all(".bar").map((bar) => bar.style.width);
  const scrolled = all(".frame").map((each) => [each.scrollLeft, each.scrollTop]);
  const focused = all("button, [tabindex]").indexOf(parentElement.activeElement);
  root.innerHTML = data.html;
  all(".frame").forEach((each, at) => each.scrollTo(...(scrolled[at] ?? [0, 0])));
  all("button, [tabindex]")[focused]?.focus({ preventScroll: true });
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  all(".bar").forEach((bar, at) => bar.animate({ width: [widths[at] ?? "0%", bar.style.width] }, GROWTH));
}
