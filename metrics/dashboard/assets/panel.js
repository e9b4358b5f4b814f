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

// The working or the bars of a metric that was picked may be out of sight, above all on a phone.
function revealWorking() {
  const working = document.querySelector(".st-key-case-answer, .st-key-pair-working");
  if (!working) return;
  const { top } = working.getBoundingClientRect();
  if (top < 0 || top > innerHeight - 200) working.scrollIntoView({ behavior: "smooth" });
}

// Within its table only: scrollIntoView would move the page too.
function scrollToRow(row) {
  const scroller = row.closest(".scroller");
  if (row.offsetTop + row.offsetHeight > scroller.clientHeight) scroller.scrollTop = row.offsetTop - scroller.clientHeight / 2;
}

// In the row that has the focus, 1, 2 ... flip that output's grade, and A accepts its last wrong answer.
function pressGradeButton(root, event) {
  const row = root.getRootNode().activeElement?.closest(".segment");
  if (!row || isTyping(event) || event.repeat) return;
  const flip = row.querySelectorAll("[data-system]")[Number(event.key) - 1]?.querySelector('[data-pick^="flip"]');
  const accept = event.key === "a" ? [...row.querySelectorAll('[data-pick^="accept"]')].at(-1) : null;
  (flip ?? accept)?.click();
}

// J and K go on to the next page. A new page starts at its top, or at its end when going back.
function followReader(root, state, turn) {
  const rows = root.querySelectorAll(".segment");
  const first = rows[0].querySelector("header").textContent;
  if (state.step) [...rows].at(state.step > 0 ? 0 : -1).focus();
  else if (state.first && state.first !== first && root.getBoundingClientRect().top < 0) {
    document.querySelector(".st-key-outputs").scrollIntoView();
  }
  [state.first, state.step] = [first, 0];
  document.removeEventListener("keydown", state.onKey);
  state.onKey = (event) => {
    if (!root.isConnected) return document.removeEventListener("keydown", state.onKey);
    state.step = 0;
    pressGradeButton(root, event);
    stepThroughOutputs(root, event, (step) => turn((state.step = step)));
  };
  document.addEventListener("keydown", state.onKey);
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".panel");
  if (!panels.has(root)) panels.set(root, {});
  const state = panels.get(root);
  root.style.cssText = data.style;
  if (state.html === data.html) return;

  const focused = parentElement.activeElement?.dataset.pick;
  const focusedRow = state.step ? -1 : [...root.querySelectorAll(".segment")].indexOf(parentElement.activeElement?.closest(".segment"));
  const scrolled = [...root.querySelectorAll(".scroller")].map((each) => [each.scrollLeft, each.scrollTop]);
  root.innerHTML = state.html = data.html;
  offerSvgs(root);
  root.querySelectorAll(".scroller").forEach((each, at) => each.scrollTo(...(scrolled[at] ?? [0, 0])));
  if (!scrolled.length) root.querySelectorAll(".scroller :is(tr, tbody)[aria-current]").forEach(scrollToRow);
  activateTables(root, (picked) => {
    setTriggerValue("pick", picked);
    if (root.querySelector(".scores")) revealWorking();
    else revealNextColumn(root);
    if (picked.startsWith("Edit ")) document.querySelector(".st-key-enter-submits-case")?.scrollIntoView({ block: "nearest" });
    if (root.querySelector(".board")) document.querySelector(".st-key-outputs")?.scrollIntoView({ behavior: "smooth" });
  });
  if (root.querySelector(".reader")) followReader(root, state, (step) => setTriggerValue("pick", `turn ${step}`));
  activateHighlights(root, state);
  activateLinks(root, state);
  root.querySelectorAll(".segment")[focusedRow]?.focus({ preventScroll: true });
  if (focused !== undefined) root.querySelector(`[data-pick="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}
