// One item's questions. Each answer is sent at once, with the item it belongs to.

const PATIENCE_MS = 5000;
const ballots = new WeakMap();

class Ballot {
  constructor(root) {
    this.root = root;
    // The second click of a double click would land on the next item.
    root.onclick = (event) => event.detail < 2 && this.press(event.target.closest("button"));
  }

  show(data) {
    const isNew = this.turn !== data.turn;
    if (isNew) {
      const hadFocus = this.root.matches(":focus-within");
      this.root.innerHTML = data.html; // the server has escaped all text in it
      this.rows = [...this.root.querySelectorAll("fieldset")];
      this.answers = [...data.answers];
      [this.turn, this.position, this.isLeaving] = [data.turn, data.position, false];
      this.moveTo(Math.max(0, this.answers.indexOf(null)));
      if (hadFocus) this.root.querySelector(".item").focus({ preventScroll: true });
      if (this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
    }
    if (data.failed) this.isLeaving = false;
    if (isNew || String(data.answers) === String(this.answers) || data.failed) {
      clearTimeout(this.timer);
      this.say(data.status);
    }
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
    const isTyping = event.composedPath()[0].matches?.("input, textarea, [contenteditable]");
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
    const buttons = [...(this.rows[this.row]?.querySelectorAll("button") ?? []), ...this.root.querySelectorAll(".back")];
    const button = buttons.find((each) => each.dataset.keys.split(" ").includes(event.key.toLowerCase()));
    if (!button) return;
    event.preventDefault();
    this.press(button);
  }

  press(button) {
    if (!button || button.disabled || this.isLeaving) return;
    if (button.matches(".back")) return this.row > 0 ? this.moveTo(this.row - 1) : this.submit(-1);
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
    this.say("Saving…");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.isLeaving = false;
      this.say("Not saved yet: the server does not answer. Try again, or reload.");
    }, PATIENCE_MS);
    this.send({ position: this.position, answers: [...this.answers], step, sentAt: Date.now() });
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".ballot");
  if (!ballots.has(root)) ballots.set(root, new Ballot(root));
  const ballot = ballots.get(root);
  ballot.send = (message) => setTriggerValue("answer", message);
  ballot.show(data);
  ballot.onKey ??= (event) => root.isConnected && ballot.key(event);
  document.addEventListener("keydown", ballot.onKey);
  return () => document.removeEventListener("keydown", ballot.onKey);
}
