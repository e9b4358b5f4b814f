// Boxes for references and candidates that report every key. Streamlit's own wait for a blur.

const THROTTLE_MS = 120;
const PAUSE_MS = 1200; // typing with shorter pauses is one edit
const RESEND_MS = 2000;
const editors = new WeakMap();

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function fitHeight(area) {
  area.style.height = "0";
  area.style.height = `${area.scrollHeight - 9}px`;
}

class Editor {
  constructor(root) {
    this.root = root;
    this.sentAt = 0;
    let width;
    this.watcher = new ResizeObserver(() => {
      if (width !== (width = root.clientWidth)) root.querySelectorAll("textarea").forEach(fitHeight);
    });
    this.watcher.observe(root);
  }

  load(data) {
    this.draft = structuredClone(data.draft);
    this.looks = data.looks;
    this.draw();
  }

  changed(area = null, event = null) {
    const now = performance.now();
    const isOneKey = event && (event.data ?? "").length <= 1 && !/Paste|Drop|Cut/.test(event.inputType);
    if (!(isOneKey && area === this.lastArea && now - this.typedAt < PAUSE_MS)) this.draft.edit += 1;
    this.draft.turn += 1;
    [this.lastArea, this.typedAt] = [isOneKey ? area : null, now];
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.deliver(0), Math.max(0, this.sentAt + THROTTLE_MS - now));
  }

  // A busy server can drop a change, and would then show scores of text that is no longer in the box.
  deliver(attempt) {
    if (this.serverTurn >= this.draft.turn || (attempt && !this.root.isConnected)) return;
    this.sentAt = performance.now();
    this.send({ ...structuredClone(this.draft), attempt });
    this.timer = setTimeout(() => this.deliver(attempt + 1), RESEND_MS * 2 ** Math.min(attempt, 4));
  }

  draw(focusLabel) {
    this.root.replaceChildren(this.section("references", "Reference"), this.section("candidates", "Candidate"));
    const areas = [...this.root.querySelectorAll("textarea")];
    areas.forEach(fitHeight);
    areas.find((area) => area.ariaLabel === focusLabel)?.focus();
  }

  section(side, noun) {
    const texts = this.draft[side];
    const nameOf = (at) => (side === "references" ? String(at + 1) : this.looks[at].name);
    const restructure = (change, focusAt) => () => {
      change();
      this.changed();
      this.draw(`${noun} ${nameOf(Math.min(focusAt, texts.length - 1))}`);
    };
    const boxes = texts.map((text, at) => {
      const label = `${noun} ${nameOf(at)}`;
      const area = element("textarea", { value: text, rows: 1, dir: "auto", ariaLabel: label, spellcheck: false });
      area.oninput = (event) => {
        texts[at] = area.value;
        fitHeight(area);
        this.changed(area, event);
      };
      const name = element("span", { className: "name" });
      if (side === "candidates") name.innerHTML = this.looks[at].html;
      else name.textContent = nameOf(at);
      const onclick = restructure(() => texts.splice(at, 1), at);
      const remove = element("button", { ariaLabel: `Remove ${label.toLowerCase()}`, disabled: texts.length < 2, onclick }, "✕");
      return element("div", { className: "box" }, name, area, remove);
    });
    const disabled = side === "candidates" && texts.length >= this.looks.length;
    const onclick = restructure(() => texts.push(""), texts.length);
    const add = element("button", { ariaLabel: `Add a ${noun.toLowerCase()}`, disabled, onclick }, "+ Add");
    const areShort = texts.length > 2 && texts.every((text) => text.length < 16);
    const list = element("div", { className: areShort ? "boxes short" : "boxes" }, ...boxes);
    return element("section", {}, element("header", {}, `${noun}s`, add), list);
  }
}

export default function ({ data: { json }, parentElement, setStateValue }) {
  const data = JSON.parse(json);
  const root = parentElement.querySelector(".editor");
  if (!editors.has(root)) editors.set(root, new Editor(root));
  const editor = editors.get(root);
  editor.send = (draft) => setStateValue("draft", draft);
  // The server's copy lags behind the typing, so it is taken only when the server replaces the text.
  if (editor.draft?.revision !== data.draft.revision) editor.load(data);
  editor.serverTurn = data.draft.turn;
  return () => editor.watcher.disconnect();
}
