// The editor's layout for a failure case: a card for each candidate, with its text and its bar.
// It is joined to editor.js, whose boxes and buttons it arranges.

function drawCase(editor) {
  const { references, candidates } = editor.draft;
  const context = references.map((_, at) => contextLine(editor, "references", at));
  if (editor.showsSource) context.unshift(contextLine(editor, "source", 0));
  const restore = (box) => references.splice(box.at, 0, box.text);
  const more = element(
    "div",
    { className: "more" },
    editor.undoButton("references", "reference", restore),
    editor.showsSource ? "" : editor.addSourceButton(),
    editor.button("+ Reference", "Add a reference", () => references.push(""), "references", references.length),
  );
  const cards = element("div", { className: "candidates" }, ...candidates.map((_, at) => candidateCard(editor, at)));
  return [
    element("div", { className: "context" }, ...context, more),
    takesDrops(cards, (files) => editor.upload(files, "candidates", null)),
  ];
}

// The source, or one reference.
function contextLine(editor, side, at) {
  const { draft } = editor;
  const isSource = side === "source";
  const store = (text) => (isSource ? (draft.source = text) : (draft.references[at] = text));
  const area = editor.textBox(side, at, isSource ? draft.source : draft.references[at], store);
  const remove = isSource ? editor.removeSourceButton() : editor.removeButton(side, at, draft.references.length < 2);
  const header = element("header", {}, element("span", {}, isSource ? "Source" : "Reference"), remove);
  return element("section", {}, header, area);
}

// With roles, the bad candidate is always the last, and stays. New ones go before it.
function candidateCard(editor, at) {
  const texts = editor.draft.candidates;
  const bad = texts.length - (editor.hasRoles ? 1 : 0);
  const marks = element("div", { className: "marks", dir: "auto", ariaHidden: "true" });
  const area = editor.textBox("candidates", at, texts[at], (text) => {
    texts[at] = text;
    marks.replaceChildren();
  });
  const name = element("span", { className: "who", innerHTML: editor.looks[at].html });
  const kind = editor.hasRoles ? (at === bad ? "bad" : "good") : "";
  const role = element("span", { className: "role" }, { good: "✓ good", bad: "✗ bad" }[kind] ?? "");
  const header = element("header", {}, element("span", {}, name, role));
  if (at === bad - 1) {
    const isFull = texts.length >= editor.looks.length;
    const restore = (box) => texts.splice(Math.min(box.at, bad), 0, box.text);
    header.append(
      editor.undoButton("candidates", "candidate", restore, isFull),
      editor.button("+ Add", "Add a candidate", () => texts.splice(bad, 0, ""), "candidates", bad, isFull),
    );
  }
  if (at < bad) header.append(editor.removeButton("candidates", at, bad < 2));
  const text = element("div", { className: "text" }, element("div", {}, marks, area));
  return element("section", { className: `card ${kind}` }, header, text, element("div", { className: "figure" }));
}

// The server's scores lag behind the typing. A bar may stay a moment, but marks must fit their text.
function showCardScores(editor, scores) {
  const cards = editor.root.querySelectorAll(".card");
  cards.forEach((card, at) => {
    const score = scores.length === cards.length ? scores[at] : null;
    setHtml(card.querySelector(".figure"), score?.bar ?? "");
    card.querySelector(".marks").innerHTML = score?.text === card.querySelector("textarea").value ? score.marks : "";
  });
  fillWindow(editor.root);
}

// On a slide the bars take all the height that the texts leave, less --window-margin, in rem.
function fillWindow(root) {
  const margin = parseFloat(getComputedStyle(root).getPropertyValue("--window-margin"));
  if (!margin) return;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  root.style.setProperty("--bar-room", "0px");
  const bottom = root.getBoundingClientRect().bottom + document.querySelector('[data-testid="stMain"]').scrollTop;
  root.style.setProperty("--bar-room", `${Math.max(4 * rem, innerHeight - bottom - margin * rem)}px`);
}
