// Draws the matched n-grams under a candidate and its references, and links each to its partner.
// Token i of a text is piece 2i, and the gap after it is piece 2i + 1.

const ROOM_FOR_BARS = 13; // pixels

function parseMarks(json) {
  return JSON.parse(json).map(([order, start, reference, partner, clipped, alsoIn, others]) => ({
    order, clipped, reference, alsoIn, others,
    ends: [["candidate", start], [String(reference), partner]],
  }));
}

// `texts` are the elements of a candidate and its references. The result finds an n-gram's pieces.
function piecesOf(texts) {
  const sides = new Map();
  for (const side of texts) {
    sides.set(side.dataset.side, new Map([...side.children].map((piece) => [Number(piece.dataset.piece), piece])));
  }
  return (side, start, order) =>
    Array.from({ length: 2 * order - 1 }, (_, step) => sides.get(side)?.get(2 * start + step)).filter(Boolean);
}

// With all orders shown, each order has a lane. With one, overlapping n-grams take turns in the lanes.
// Returns what each piece is part of.
function paint(texts, marks, order, orders) {
  const covered = piecesOf(texts);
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
  for (const piece of texts.flatMap((text) => [...text.querySelectorAll("[data-piece]")])) {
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
  }
  return found;
}

// Tab stops once in each text; the arrow keys go on from there.
function offerTabStops(texts, found) {
  for (const text of texts) {
    for (const piece of text.querySelectorAll("[data-piece]")) {
      piece.removeAttribute("tabindex");
      if (found.has(piece) && piece.dataset.piece % 2 === 0) piece.tabIndex = -1;
    }
    text.querySelector("[tabindex]")?.setAttribute("tabindex", 0);
  }
}

function describe(mark, text) {
  const giver = `reference ${mark.reference + 1}`;
  if (mark.clipped) return `“${text}” is clipped: no single reference has it this often (see ${giver}).`;
  const more = mark.others > mark.alsoIn.length ? ` and ${mark.others - mark.alsoIn.length} more` : "";
  const others = mark.others ? `; also in ${mark.alsoIn.map((at) => at + 1).join(", ")}${more}` : "";
  return `${mark.order}-gram “${text}” from ${giver}${others}.`;
}

// Lights both ends of a piece's longest n-gram, and returns a sentence on it. `part` is from `paint`.
function light(root, texts, part) {
  for (const lit of root.querySelectorAll(".lit")) lit.classList.remove("lit");
  if (!part) return "";
  const rank = ({ mark, step }) => (mark.clipped && mark.order === 1 ? 100 : 10 * mark.order - step);
  const { mark } = part.marks.reduce((best, each) => (rank(each) > rank(best) ? each : best));
  const covered = piecesOf(texts);
  const ends = mark.ends.map(([side, start]) => covered(side, start, mark.order));
  for (const each of ends.flat()) each.classList.add("lit");
  return describe(mark, ends[0].map((each) => each.textContent).join(""));
}

function activateCard(card, state) {
  const [marks, texts, caption] = [parseMarks(card.dataset.marks), [...card.querySelectorAll("[data-side]")], card.querySelector(".partner")];
  const hint = !marks.length
    ? "No word matches."
    : `${matchMedia("(hover: none)").matches ? "Tap" : "Point at"} a marked word.${marks.some((mark) => mark.clipped) ? " Dashed: a clipped repeat." : ""}`;
  let found;
  shareOneTabStop([...card.querySelectorAll("[data-order]")]);

  function point(piece) {
    const sentence = light(card, texts, found.get(piece));
    caption.classList.toggle("active", Boolean(sentence));
    caption.textContent = sentence || hint;
  }

  card.onmouseover = (event) => point(event.target);
  card.onmouseleave = () => point(null);
  card.addEventListener("focusin", (event) => point(event.target));
  card.addEventListener("focusout", () => point(null));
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
    found = paint(texts, marks, order, orders);
    offerTabStops(texts, found);
    for (const button of card.querySelectorAll("[data-order]")) {
      button.setAttribute("aria-pressed", Number(button.dataset.order) === order);
    }
    point(null);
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
