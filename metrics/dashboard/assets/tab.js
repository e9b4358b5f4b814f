// What every page needs of its browser tab.

const TYPING_PAUSE_MS = 700;
const tab = {};

// Streamlit redraws an idle page only at the next click, which a restarted server would drop.
function redrawOnReconnecting() {
  const app = document.querySelector("[data-test-connection-state]");
  new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") tab.redraw();
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

// Filling in a bare address is no step of the user's, so Back should not stop at it.
function keepHistoryShort() {
  const push = history.pushState.bind(history);
  history.pushState = (state, title, address) => {
    const isFillingIn = !location.search && new URL(address, location).pathname === location.pathname;
    return isFillingIn ? history.replaceState(state, title, address) : push(state, title, address);
  };
}

// Streamlit sends a text area's text only on a blur or Ctrl+Enter, so a reload would lose it.
function sendPastedTextAtPauses() {
  const timers = new WeakMap();
  document.addEventListener("input", ({ target, isComposing }) => {
    if (!target.matches?.('[class*="st-key-pasted-"] textarea')) return;
    clearTimeout(timers.get(target));
    const keys = { key: "Enter", keyCode: 13, ctrlKey: true, bubbles: true };
    const send = () => target.dispatchEvent(new KeyboardEvent("keydown", keys));
    if (!isComposing) timers.set(target, setTimeout(send, TYPING_PAUSE_MS));
  });
}

// See `enter_submits` in frame.py. The box has sent its text by the time that the button is pressed.
function submitOnEnter() {
  document.addEventListener("keydown", ({ key, target, isComposing, repeat }) => {
    if (key !== "Enter" || isComposing || repeat || !target.matches?.("input:not([role=combobox])")) return;
    const button = target.closest('[class*="st-key-enter-submits-"]')?.querySelector('[data-testid="stBaseButton-primary"]');
    if (button) setTimeout(() => button.click());
  }, true);
}

// On a phone the menu is a drawer. A choice closes it, and the tap that closes it does nothing else.
function closeDrawerCleanly() {
  const openDrawer = () => document.querySelector('[data-testid="stSidebar"][data-collapsed="false"]');
  const close = () => openDrawer()?.querySelector('[data-testid="stSidebarCollapseButton"] button').click();
  let isClosingTap = false;
  document.addEventListener("pointerdown", ({ target }) => (isClosingTap = openDrawer()?.contains(target) === false), true);
  document.addEventListener("keydown", () => (isClosingTap = false), true);
  document.addEventListener("mousedown", (event) => isClosingTap && event.preventDefault(), true);
  document.addEventListener("click", (event) => {
    if (isClosingTap) {
      event.preventDefault();
      event.stopPropagation();
    }
    if (isClosingTap || event.target.closest?.('[data-testid="stSidebarNavLink"]')) setTimeout(close);
    isClosingTap = false;
  }, true);
}

export default function ({ data, setTriggerValue }) {
  tab.redraw = () => setTriggerValue("reconnected", true);
  tab.era ??= data.era;
  if (!tab.isSetUp) {
    tab.isSetUp = true;
    redrawOnReconnecting();
    keepHistoryShort();
    sendPastedTextAtPauses();
    submitOnEnter();
    closeDrawerCleanly();
  }
  // Everything was forgotten, and only a fresh start takes it out of the widgets too.
  if (data.isForgotten || data.era > tab.era) location.replace(location.pathname);
}
