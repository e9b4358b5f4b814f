// Steps through the lecture with the arrow keys, a clicker's Page keys, or two buttons.
// With no `data` it stands on another page, and any step asks for the lecture.

const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const STEPS_ON_A_SLIDE = { ...STEPS, ArrowDown: 1, ArrowUp: -1 }; // elsewhere these scroll
const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=file])";
const PATIENCE_MS = 3000;
const clicker = {};

// Fields, tables and open menus have their own use for the keys.
function isTaken(event) {
  const [focused] = event.composedPath();
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return true;
  if (document.querySelector('[role=dialog], [data-testid="stPopoverBody"]')) return true;
  // The focus stays in a menu after a choice, and that must not silence the clicker.
  if (event.key.startsWith("Page") && focused.matches?.("[role=combobox][aria-expanded=false]")) return false;
  if (focused.matches?.(FIELDS)) return true;
  if (event.key.startsWith("Arrow") && focused.matches?.("[type=radio], [role=radio], [role=tab], [role=slider]")) return true;
  return Boolean(focused.closest?.("table, .scroller, .frame, [role=menu], [role=listbox]"));
}

function onKey(event) {
  if (!clicker.root.isConnected) return;
  const [focused] = event.composedPath();
  if (event.key === "Escape" && focused.matches?.("textarea")) focused.blur();
  const step = (clicker.data ? STEPS_ON_A_SLIDE : STEPS)[event.key];
  if (!step || isTaken(event)) return;
  event.preventDefault();
  if (!event.repeat) move(step);
}

// The server lags behind quick presses, so they count from the step that was last asked for.
function move(by) {
  if (!clicker.data) return clicker.send(0);
  const isWaiting = performance.now() - clicker.askedAt < PATIENCE_MS;
  const from = isWaiting ? clicker.asked : clicker.data.at;
  const to = Math.max(0, Math.min(clicker.data.count - 1, from + by));
  if (to === from) return;
  [clicker.asked, clicker.askedAt] = [to, performance.now()];
  clicker.send(to);
}

function button(text, ariaLabel, by) {
  return Object.assign(document.createElement("button"), { textContent: text, ariaLabel, onclick: () => move(by) });
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".clicker");
  Object.assign(clicker, { root, data: data ?? null, send: (step) => setTriggerValue("step", step) });
  if (!data || data.at === clicker.asked) clicker.askedAt = -Infinity;
  // On the window, so that a table or a chart has had the key first.
  removeEventListener("keydown", window.scorelensClicker);
  addEventListener("keydown", (window.scorelensClicker = onKey));
  if (!root.children.length) {
    const place = Object.assign(document.createElement("span"), { role: "status" });
    root.append(...(data ? [button("←", "Previous step", -1), place, button("→", "Next step", 1)] : [button("Lecture →", "Lecture", 1)]));
  }
  if (!data) return;
  const [previous, place, next] = root.children;
  place.textContent = `${data.at + 1} / ${data.count}`;
  [previous.ariaDisabled, next.ariaDisabled] = [data.at === 0, data.at === data.count - 1];
}
