// Draws the matched n-grams under a candidate and its references, and links each to its partner.
// Token i of a text is piece 2i, and the gap after it is piece 2i + 1.

const ROOM_FOR_BARS = 13; // pixels

function readMarks(card) {
  return JSON.parse(card.dataset.marks).map(([order, start, reference, partner, clipped, alsoIn, others]) => ({
    order, clipped, reference, alsoIn, others,
    ends: [["candidate", start], [String(reference), partner]],
  }));
}

function piecesOf(card) {
  const sides = new Map();
  for (const side of card.querySelectorAll("[data-side]")) {
    sides.set(side.dataset.side, new Map([...side.children].map((piece) => [Number(piece.dataset.piece), piece])));
  }
  return (side, start, order) =>
    Array.from({ length: 2 * order - 1 }, (_, step) => sides.get(side).get(2 * start + step)).filter(Boolean);
}

// With all orders shown, each order has a lane. With one, overlapping n-grams take turns in the lanes.
function paint(card, marks, covered, order, orders) {
  const pitch = ROOM_FOR_BARS / Math.max(4, ...orders);
  const found = new Map();
  for (const mark of marks) {
    if (order ? mark.order !== order : mark.clipped && mark.order > 1) continue;
    for (const [side, start] of mark.clipped ? mark.ends.slice(0, 1) : mark.ends) {
      covered(side, start, mark.order).forEach((piece, step, pieces) => {
        if (!found.has(piece)) found.set(piece, { bars: new Map(), marks: [] });
        const { bars, marks: itsMarks } = found.get(piece);
        const lane = order ? start % order : mark.order - 1;
        const isLast = step === pieces.length - 1 && (bars.get(lane)?.isLast ?? true);
        bars.set(lane, { mark, isLast });
        itsMarks.push({ mark, step });
      });
    }
  }
  for (const piece of card.querySelectorAll("[data-piece]")) {
    const { bars, marks: itsMarks } = found.get(piece) ?? { bars: new Map(), marks: [] };
    const isClipped = itsMarks.some(({ mark }) => mark.clipped && mark.order === 1);
    const isMatched = !isClipped && itsMarks.some(({ mark }) => !mark.clipped);
    piece.className = isClipped ? "clipped" : isMatched ? "matched" : "";
    piece.style.background = "";
    const layers = [...bars].map(([lane, { mark, isLast }]) => ({
      image: mark.clipped
        ? "repeating-linear-gradient(90deg, var(--caution) 0 3px, transparent 0 6px)"
        : `linear-gradient(var(--order-${mark.order}, grey) 0 0)`,
      size: `${isLast ? "calc(100% - 2px)" : "100%"} ${pitch > 3 ? 2 : 1.4}px`,
      position: `left 0 bottom ${ROOM_FOR_BARS - (lane + 1) * pitch + 1}px`,
    }));
    piece.style.backgroundImage = layers.map((layer) => layer.image).join();
    piece.style.backgroundSize = layers.map((layer) => layer.size).join();
    piece.style.backgroundPosition = layers.map((layer) => layer.position).join();
    piece.removeAttribute("tabindex");
    if (itsMarks.length && piece.dataset.piece % 2 === 0) piece.tabIndex = -1;
  }
  // Tab stops once in each text; the arrow keys go on from there.
  for (const side of card.querySelectorAll("[data-side]")) side.querySelector("[tabindex]")?.setAttribute("tabindex", 0);
  return found;
}

function describe(mark, text) {
  const giver = `reference ${mark.reference + 1}`;
  if (mark.clipped) return `“${text}” is clipped: no single reference has it this often (see ${giver}).`;
  const more = mark.others > mark.alsoIn.length ? ` and ${mark.others - mark.alsoIn.length} more` : "";
  const others = mark.others ? `; also in ${mark.alsoIn.map((at) => at + 1).join(", ")}${more}` : "";
  return `${mark.order}-gram “${text}” from ${giver}${others}.`;
}

function activateCard(card, state) {
  const [marks, covered, caption] = [readMarks(card), piecesOf(card), card.querySelector(".partner")];
  const hint = !marks.length
    ? "No word matches."
    : `${matchMedia("(hover: none)").matches ? "Tap" : "Point at"} a marked word.${marks.some((mark) => mark.clipped) ? " Dashed: a clipped repeat." : ""}`;
  let found;
  shareOneTabStop([...card.querySelectorAll("[data-order]")]);

  function light(piece) {
    for (const lit of card.querySelectorAll(".lit")) lit.classList.remove("lit");
    const rank = ({ mark, step }) => (mark.clipped && mark.order === 1 ? 100 : 10 * mark.order - step);
    const mark = found.get(piece)?.marks.reduce((best, each) => (rank(each) > rank(best) ? each : best)).mark;
    caption.classList.toggle("active", Boolean(mark));
    caption.textContent = hint;
    if (!mark) return;
    const ends = mark.ends.map(([side, start]) => covered(side, start, mark.order));
    for (const each of ends.flat()) each.classList.add("lit");
    caption.textContent = describe(mark, ends[0].map((each) => each.textContent).join(""));
  }

  card.onmouseover = (event) => light(event.target);
  card.onmouseleave = () => light(null);
  card.addEventListener("focusin", (event) => light(event.target));
  card.addEventListener("focusout", () => light(null));
  card.onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step || !event.target.dataset.piece) return;
    const stops = [...event.target.parentElement.querySelectorAll("[tabindex]")];
    stops[stops.indexOf(event.target) + step]?.focus();
    event.preventDefault();
  };
  return () => {
    const orders = [...card.querySelectorAll("[data-order]")].map((button) => Number(button.dataset.order));
    const order = orders.includes(state.order) ? state.order : orders[0];
    found = paint(card, marks, covered, order, orders);
    for (const button of card.querySelectorAll("[data-order]")) {
      button.setAttribute("aria-pressed", Number(button.dataset.order) === order);
    }
    light(null);
  };
}

// `state.order` outlives a redraw, and all cards in `root` show the same order.
function activateHighlights(root, state) {
  state.order ??= 0;
  const redraws = [...root.querySelectorAll(".matches")].map((card) => activateCard(card, state));
  for (const button of root.querySelectorAll("[data-order]")) {
    button.onclick = () => {
      state.order = Number(button.dataset.order);
      redraws.forEach((redraw) => redraw());
    };
  }
  redraws.forEach((redraw) => redraw());
}
