// Draws a line between each linked unit of a candidate and its partner in the reference below.

function drawLinks(holder) {
  const links = JSON.parse(holder.dataset.links);
  const [above, below] = holder.querySelectorAll(".typed");
  const frame = holder.getBoundingClientRect();
  const heaviest = Math.max(...links.map((link) => link[3]));
  const svg = svgElement("svg", { "aria-hidden": true });
  const [numbered, partners] = [new Set(), new Map()];
  for (const [here, there, kind, weight, chunk] of links) {
    const ends = [above.querySelector(`[data-piece="${2 * here}"]`), below.querySelector(`[data-piece="${2 * there}"]`)];
    if (ends.includes(null)) continue;
    const [top, bottom] = ends.map((end) => end.getBoundingClientRect());
    const [x1, x2] = [top, bottom].map((box) => box.left + box.width / 2 - frame.left);
    const [y1, y2] = [top.bottom - frame.top, bottom.top - frame.top];
    const width = kind === "flow" ? Math.max(0.5, (3.5 * weight) / heaviest) : 2;
    const line = svgElement("line", { x1, y1, x2, y2, class: kind, "stroke-width": width });
    svg.prepend(line);
    if (chunk && !numbered.has(chunk)) {
      numbered.add(chunk);
      svg.append(svgElement("text", { x: x1 + (x2 - x1) * 0.35 - 3, y: y1 + (y2 - y1) * 0.35 + 5 }, chunk));
    }
    for (const end of ends) {
      end.classList.add((end.dataset.kind = kind));
      partners.set(end, [...(partners.get(end) ?? []), ...ends, line]);
    }
  }
  holder.querySelector("svg")?.remove();
  holder.append(svg);
  holder.onmouseover = holder.onmouseleave = (event) => {
    for (const lit of holder.querySelectorAll(".lit")) lit.classList.remove("lit");
    for (const each of partners.get(event.target) ?? []) each.classList.add("lit");
  };
}

// The lines follow the text when a font arrives or its size changes.
function activateLinks(root, state) {
  state.resizes?.disconnect();
  state.resizes = new ResizeObserver((changes) => changes.forEach((change) => drawLinks(change.target)));
  for (const holder of root.querySelectorAll("[data-links]")) state.resizes.observe(holder);
}
