// The editor's layout for Compare: a row for each text, with its n-grams and findings marked in place.
// It is joined to editor.js, whose boxes and buttons it arranges, and to highlight.js, which paints.

const SHORT_TEXT = 75; // characters; texts that are all shorter get larger type

function drawRows(editor) {
  const sections = [textSection(editor, "references"), textSection(editor, "candidates")];
  if (editor.showsSource) sections.unshift(sourceSection(editor));
  return [...sections, element("p", { className: "partner" })];
}

function sourceSection(editor) {
  const { draft } = editor;
  const area = editor.textBox("source", 0, draft.source, (text) => (draft.source = text));
  area.placeholder = "The article, question or original that the candidates were written from";
  const undo = editor.undoButton("source", "source", (box) => (draft.source = box.text));
  const header = element("header", {}, element("span", {}, "Source"), undo, editor.uploadButton("source", "source", 0));
  const row = element("div", { className: "row" }, element("span"), element("div", { className: "text" }, area), editor.removeSourceButton());
  return element("section", { className: "source" }, header, row);
}

function textSection(editor, side) {
  const [texts, isReference] = [editor.draft[side], side === "references"];
  const noun = isReference ? "reference" : "candidate";
  const isFull = !isReference && texts.length >= editor.looks.length;
  const title = (isReference ? "Reference" : "Candidate") + (texts.length > 1 ? "s" : "");
  const header = element(
    "header",
    {},
    element("span", {}, title, element("span", { className: isReference ? "whose" : "orders" })),
    editor.undoButton(side, noun, (box) => texts.splice(box.at, 0, box.text), isFull),
    isReference && !editor.showsSource ? editor.addSourceButton() : "",
    editor.uploadButton(side, noun, null),
    editor.button("+ Add", `Add a ${noun}`, () => texts.push(""), side, texts.length, isFull),
  );
  const rows = texts.map((_, at) => textRow(editor, side, at));
  return takesDrops(element("section", { className: `${noun}-rows` }, header, ...rows), (files) => editor.upload(files, side, null));
}

// The marks lie behind the box, in the same type, so that they fall on its words.
function textRow(editor, side, at) {
  const [texts, isReference] = [editor.draft[side], side === "references"];
  const layers = ["ngrams", "findings"].map((name) => element("div", { className: `layer ${name}`, dir: "auto", ariaHidden: "true" }));
  const area = editor.textBox(side, at, texts[at], (typed) => {
    texts[at] = typed;
    layers.forEach((layer) => keepWhatFits(layer, typed));
  });
  if (isReference && editor.showsSource) area.placeholder = "Optional with a source";
  const name = element("span", { className: "name" });
  if (!isReference) name.innerHTML = editor.looks[at].html;
  else if (texts.length > 1) name.textContent = at + 1;
  const text = element("div", { className: "text" }, element("div", {}, ...layers, area));
  const under = element("div", { className: "under" });
  return element("div", { className: "row" }, name, text, editor.removeButton(side, at, texts.length < 2), under);
}

// The server's marks lag behind the typing. Those before the first changed letter are still in place.
function keepWhatFits(layer, text) {
  let position = 0;
  let fits = true;
  for (const piece of [...layer.childNodes]) {
    fits &&= text.startsWith(piece.textContent, position);
    position += piece.textContent.length;
    if (!fits) piece.remove();
  }
}

function fillRow(row, side, { ngrams = "", findings = "", under = "" } = {}) {
  row.querySelector(".ngrams").dataset.side = side;
  for (const [name, html] of Object.entries({ ngrams, findings })) {
    const layer = row.querySelector(`.layer.${name}`);
    layer.innerHTML = html;
    keepWhatFits(layer, row.querySelector("textarea").value);
  }
  setHtml(row.querySelector(".under"), under);
}

// `marks` is made in pair/marks.py.
function showRowMarks(editor, marks) {
  const { root } = editor;
  const rowsOf = (noun) => [...root.querySelectorAll(`.${noun}-rows .row`)];
  const layerOf = (row) => row.querySelector(".ngrams");
  const candidates = rowsOf("candidate");
  const references = rowsOf("reference").filter((row) => row.querySelector("textarea").value.trim());
  const { draft } = editor;
  const isShort = [...draft.references, ...draft.candidates].every((text) => text.length < SHORT_TEXT);
  if (isShort !== root.classList.contains("short")) {
    root.classList.toggle("short", isShort);
    root.querySelectorAll("textarea").forEach(fitHeight);
  }
  const isInStep = marks.candidates.length === candidates.length;
  references.forEach((row, at) => fillRow(row, at, marks.references[at]));
  candidates.forEach((row, at) => fillRow(row, "candidate", isInStep ? marks.candidates[at] : {}));
  setHtml(root.querySelector(".orders"), marks.legend);
  const matches = candidates.map((_, at) => parseMarks((isInStep && marks.candidates[at].matches) || "[]"));
  const buttons = [...root.querySelectorAll("[data-order]")];
  const orders = buttons.map((button) => Number(button.dataset.order));
  const sidesOf = (at) => [layerOf(candidates[at]), ...references.map(layerOf)];
  const order = () => marks.order || (orders.includes(editor.order) ? editor.order : 0);
  let found;

  // The references show the matches of one candidate: the one that was last pointed at or typed in.
  function showMatchesOf(at) {
    editor.atHand = at;
    found = paint(sidesOf(at), matches[at], order(), orders);
    const isNamed = candidates.length > 1 && marks.references.length > 0;
    setHtml(root.querySelector(".whose"), isNamed ? `marked for ${editor.looks[at].html}` : "");
  }

  function repaint() {
    candidates.forEach((_, at) => paint(sidesOf(at), matches[at], order(), orders));
    for (const button of buttons) button.ariaPressed = Number(button.dataset.order) === order();
    showMatchesOf(Math.min(editor.atHand ?? 0, candidates.length - 1));
  }

  function follow(target, piece) {
    const at = candidates.indexOf(target?.closest(".row"));
    if (at >= 0 && at !== editor.atHand) showMatchesOf(at);
    root.querySelector(".partner").textContent = light(root, sidesOf(editor.atHand), found.get(piece));
  }

  // The box lies over the marks, so the pointer's events never name one.
  const pieceAt = ({ clientX, clientY }) => root.getRootNode().elementsFromPoint(clientX, clientY).find((each) => each.dataset.piece);
  root.onpointermove = root.onpointerup = (event) => follow(event.target, pieceAt(event));
  root.onmouseleave = () => follow();
  for (const area of root.querySelectorAll("textarea")) area.onfocus = () => follow(area);
  for (const button of buttons) {
    button.onclick = () => {
      editor.order = button.ariaPressed === "true" ? 0 : Number(button.dataset.order);
      repaint();
    };
  }
  repaint();
}
