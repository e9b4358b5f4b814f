// One item's questions. Answers go out with the item's id, and the item stays on screen until
// the server gives a receipt for them.

const FIRST_WAIT_MS = 1500;
const LONGEST_WAIT_MS = 6000;
const DOUBLE_TAP_MS = 500;
const ballots = new WeakMap();

// The message without a receipt outlives a reload, where the browser allows storage.
function keepUnconfirmed(study, message) {
  try {
    sessionStorage.setItem(`scorelens ballot ${study}`, JSON.stringify(message));
  } catch {}
}

function keptUnconfirmed(study) {
  try {
    return JSON.parse(sessionStorage.getItem(`scorelens ballot ${study}`));
  } catch {
    return null;
  }
}

class Ballot {
  constructor(root) {
    this.root = root;
    root.onclick = (event) => this.click(event);
    root.onchange = () => this.isLeaving || this.submit(0); // a note is saved when its box is left
  }

  // The second tap of a double tap would land on the next item. A click with no pointer has no detail.
  click(event) {
    if (event.detail > 0 && event.timeStamp < this.tappedAt + DOUBLE_TAP_MS) return;
    this.press(event.target.closest("button"));
    if (event.detail > 0 && this.isLeaving) this.tappedAt = event.timeStamp;
  }

  show(data) {
    if (this.study !== data.study) {
      this.study = data.study;
      this.draw(data);
      this.unconfirmed = keptUnconfirmed(data.study);
      this.isLeaving = Boolean(this.unconfirmed);
      if (this.unconfirmed) this.timer = setTimeout(() => this.deliver(FIRST_WAIT_MS));
    }
    if (this.unconfirmed?.id === data.receipt) {
      clearTimeout(this.timer);
      this.unconfirmed = null;
      keepUnconfirmed(this.study, null);
      if (this.isLeaving && !data.failed) this.draw(data);
      this.isLeaving = false;
    }
    if (!this.unconfirmed) this.say(data.status);
  }

  draw(data) {
    const hadFocus = this.root.matches(":focus-within");
    this.root.innerHTML = data.html; // the server has escaped all text in it
    this.rows = [...this.root.querySelectorAll("fieldset")];
    [this.item, this.answers] = [data.item, [...data.answers]];
    this.note = this.root.querySelector(".note");
    if (this.note) this.note.value = data.note;
    this.moveTo(Math.max(0, this.answers.indexOf(null)));
    if (hadFocus) this.root.querySelector(".item").focus({ preventScroll: true });
    if (this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
  }

  say(text) {
    this.root.querySelector("header [role=status]").textContent = text;
  }

  moveTo(row) {
    this.row = row;
    this.rows.forEach((each, at) => {
      each.classList.toggle("current", at === row);
      for (const button of each.querySelectorAll("button")) {
        button.ariaPressed = Number(button.value) === this.answers[at];
      }
    });
  }

  key(event) {
    if (this.note && event.composedPath()[0] === this.note) {
      event.stopPropagation(); // or Streamlit, which cannot see into the component, takes R for "rerun"
      if (["Enter", "Escape"].includes(event.key)) this.root.querySelector(".item").focus({ preventScroll: true });
      return;
    }
    const isTyping = event.composedPath()[0].matches?.("input, textarea, [contenteditable]");
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
    if (event.key === "/" && this.note) {
      event.preventDefault();
      return this.note.focus();
    }
    const buttons = [...(this.rows[this.row]?.querySelectorAll("button") ?? []), ...this.root.querySelectorAll(".back, .skip")];
    const button = buttons.find((each) => each.dataset.keys.split(" ").includes(event.key.toLowerCase()));
    if (!button) return;
    event.preventDefault();
    this.press(button);
  }

  press(button) {
    if (!button || button.disabled || this.isLeaving) return;
    if (button.matches(".back")) return this.row > 0 ? this.moveTo(this.row - 1) : this.submit(-1);
    if (button.matches(".skip")) return this.submit(1);
    const row = this.rows.indexOf(button.closest("fieldset"));
    const filledGap = this.answers[row] === null;
    this.answers[row] = Number(button.value);
    const gap = this.answers.indexOf(null);
    const isDone = gap < 0 && (filledGap || row === this.rows.length - 1);
    this.moveTo(isDone ? row : gap < 0 ? row + 1 : gap);
    this.rows[this.row].scrollIntoView({ block: "nearest" });
    this.submit(isDone ? 1 : 0);
  }

  // All of the item's answers go each time, because Streamlit may merge messages that come fast.
  submit(step) {
    this.isLeaving = step !== 0;
    const id = `${Date.now()} ${Math.random()}`;
    this.unconfirmed = { id, study: this.study, item: this.item, answers: [...this.answers], note: this.note?.value ?? "", step };
    keepUnconfirmed(this.study, this.unconfirmed);
    this.say("Saving…");
    this.deliver(FIRST_WAIT_MS);
  }

  // Streamlit drops what is sent while it is disconnected, and the first message after a restart.
  deliver(wait) {
    clearTimeout(this.timer);
    if (!this.unconfirmed || !this.root.isConnected) return;
    this.send({ ...this.unconfirmed, sentAt: Date.now() });
    this.timer = setTimeout(() => {
      this.say("Not saved yet. Waiting for the server…");
      this.deliver(Math.min(2 * wait, LONGEST_WAIT_MS));
    }, wait);
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".ballot");
  if (!ballots.has(root)) ballots.set(root, new Ballot(root));
  const ballot = ballots.get(root);
  ballot.send = (message) => setTriggerValue("answer", message);
  ballot.show(data);
  ballot.onKey ??= (event) => root.isConnected && ballot.key(event);
  document.addEventListener("keydown", ballot.onKey, true);
  return () => document.removeEventListener("keydown", ballot.onKey, true);
}
