// Boxes for a source, references and candidates that report every key. Streamlit's own wait for a blur.

const THROTTLE_MS = 120;
const PAUSE_MS = 1200; // typing with shorter pauses is one edit
const UNDO_STEPS = 10;
const MOST_BYTES = 20e6; // a larger file belongs on Corpus, whose upload is made for it
const WRITER_KEY = "scorelens writer";
const editors = new WeakMap();

// Names this tab across reloads. It is stored only between them, so a duplicated tab gets its own.
function nameThisTab() {
  const fresh = Math.random().toString(36).slice(2);
  try {
    const name = sessionStorage.getItem(WRITER_KEY) ?? fresh;
    sessionStorage.removeItem(WRITER_KEY);
    addEventListener("pagehide", () => sessionStorage.setItem(WRITER_KEY, name));
    return name;
  } catch {
    return fresh; // the browser allows no storage
  }
}

const writer = (window.scorelensWriter ??= nameThisTab());

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Leaves an unchanged element alone, so that a button in it keeps the focus.
function setHtml(target, html) {
  if (target.givenHtml !== html) target.innerHTML = target.givenHtml = html;
}

function fitHeight(area) {
  const scroller = area.closest(".text") ?? area;
  const { scrollTop } = scroller;
  area.style.height = "0";
  area.style.height = `${area.scrollHeight + 2}px`; // with its border
  scroller.scrollTop = scrollTop;
}

function inBase64(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",").at(-1) ?? "");
    reader.readAsDataURL(file);
  });
}

function takesDrops(target, take) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  target.ondragleave = () => target.classList.remove("dropping");
  target.ondragover = target.ondrop = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    target.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  return target;
}

class Editor {
  constructor(root) {
    this.root = root;
    this.sentAt = 0;
    let width;
    this.watcher = new ResizeObserver(() => {
      if (width !== (width = root.clientWidth)) root.querySelectorAll("textarea").forEach(fitHeight);
      if (this.isCase) requestAnimationFrame(() => fillWindow(root));
    });
    this.watcher.observe(root);
    this.watcher.observe(document.querySelector('[data-testid="stMainBlockContainer"]'));
    document.fonts.ready.then(() => root.querySelectorAll("textarea").forEach(fitHeight));
  }

  // The server's copy lags behind the typing, so it is taken only when it is another text.
  hear({ draft, looks, cards, rows }) {
    if (this.isEdited && draft.writer === writer && draft.parent === this.draft.id) this.draft.id = draft.id;
    const isAnother = draft.id !== this.draft?.id || (!this.isEdited && draft.turn !== this.draft.turn);
    if (isAnother) {
      clearTimeout(this.timer);
      if (this.isEdited) this.send(null); // or a restarted server would take the old text for news
      [this.draft, this.looks, this.isEdited] = [structuredClone(draft), looks, false];
      this.showsSource = Boolean(draft.source);
    }
    const layout = rows ? "rows matches" : cards.has_roles ? "case roles" : "case";
    if (isAnother || layout !== this.layout) {
      [this.layout, this.isCase, this.hasRoles] = [layout, Boolean(cards), Boolean(cards?.has_roles)];
      this.draw();
    }
    if (cards) showCardScores(this, cards.scores);
    else showRowMarks(this, rows);
    document.body.toggleAttribute("data-unscored", draft.turn < this.draft.turn);
  }

  changed(area = null, event = null) {
    const now = performance.now();
    const isOneKey = event && (event.data ?? "").length <= 1 && !/Paste|Drop|Cut/.test(event.inputType);
    if (!(isOneKey && area === this.lastArea && now - this.typedAt < PAUSE_MS)) this.draft.edit += 1;
    this.draft.turn += 1;
    this.isEdited = true;
    document.body.toggleAttribute("data-unscored", true);
    [this.lastArea, this.typedAt] = [isOneKey ? area : null, now];
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.deliver(), Math.max(0, this.sentAt + THROTTLE_MS - now));
  }

  // Streamlit holds the last value, and sends it with each run: also the first after a reconnect.
  deliver() {
    this.sentAt = performance.now();
    this.send({ ...structuredClone(this.draft), writer });
  }

  // The server reads the files, since it knows their encodings and formats. `at` is a box, or null.
  async upload(files, side, at) {
    const read = async (file) => ({ name: file.name, data: file.size > MOST_BYTES ? null : await inBase64(file) });
    if (files.length) this.sendFiles({ side, at, writer, files: await Promise.all(files.map(read)) });
  }

  draw(focusLabel) {
    this.root.className = `editor ${this.layout}`;
    this.root.replaceChildren(...(this.isCase ? drawCase(this) : drawRows(this)));
    const areas = [...this.root.querySelectorAll("textarea")];
    areas.forEach(fitHeight);
    areas.find((area) => area.ariaLabel === focusLabel)?.focus();
  }

  labelOf(side, at) {
    if (side === "source") return "Source";
    const last = Math.min(at, this.draft[side].length - 1);
    return side === "references" ? `Reference ${last + 1}` : `Candidate ${this.looks[last].name}`;
  }

  // A button that adds or removes a box, and then puts the focus in box `at`.
  button(text, ariaLabel, change, side, at, disabled = false) {
    const onclick = () => {
      change();
      this.changed();
      this.draw(this.labelOf(side, at));
    };
    return element("button", { ariaLabel, disabled, onclick }, text);
  }

  removeButton(side, at, disabled) {
    const drop = () => this.remember(side, at, this.draft[side].splice(at, 1)[0]);
    return this.button("✕", `Remove ${this.labelOf(side, at).toLowerCase()}`, drop, side, at, disabled);
  }

  removeSourceButton() {
    const drop = () => {
      this.remember("source", 0, this.draft.source);
      [this.draft.source, this.showsSource] = ["", false];
    };
    return this.button("✕", "Remove the source", drop, "references", 0);
  }

  uploadButton(side, noun, at) {
    const input = element("input", { type: "file", multiple: at === null, hidden: true });
    input.onchange = () => this.upload([...input.files], side, at).then(() => (input.value = ""));
    return element("span", {}, element("button", { ariaLabel: `Upload a ${noun}`, onclick: () => input.click() }, "Upload"), input);
  }

  undoButton(side, noun, restore, disabled = false) {
    const last = this.draft.removed.findLast((box) => box.side === side && box.text);
    const undo = () => {
      this.draft.removed = this.draft.removed.filter((box) => box !== last);
      restore(last);
    };
    return last ? this.button("Undo", `Undo removing a ${noun}`, undo, side, last.at, disabled) : "";
  }

  remember(side, at, text) {
    this.draft.removed = [...this.draft.removed, { side, at, text }].slice(-UNDO_STEPS);
  }

  textBox(side, at, text, store) {
    const area = element("textarea", { value: text, rows: 1, dir: "auto", ariaLabel: this.labelOf(side, at), spellcheck: false });
    area.oninput = (event) => {
      store(area.value);
      fitHeight(area);
      this.changed(area, event);
    };
    return takesDrops(area, (files) => this.upload(files, side, at));
  }

  // A source that was removed comes back with its text.
  addSourceButton() {
    const add = () => {
      const last = this.draft.removed.findLast((box) => box.side === "source");
      this.draft.removed = this.draft.removed.filter((box) => box !== last);
      this.draft.source = last?.text ?? "";
      this.showsSource = true;
    };
    return this.button("+ Source", "Add a source", add, "source", 0);
  }
}

export default function ({ data: { json }, parentElement, setStateValue, setTriggerValue }) {
  const data = JSON.parse(json);
  const root = parentElement.querySelector(".editor");
  if (!editors.has(root)) editors.set(root, new Editor(root));
  const editor = editors.get(root);
  editor.send = (draft) => setStateValue("draft", draft);
  editor.sendFiles = (upload) => setTriggerValue("upload", upload);
  root.onclick = ({ target }) => {
    const picked = target.closest("[data-pick]");
    if (picked) setTriggerValue("pick", picked.dataset.pick);
  };
  editor.hear(data);
  return () => editor.watcher.disconnect();
}
