// Keys that step through outputs, and the filters of the report, which has no server.

const OUTPUTS_AT_ONCE = 25;

function isTyping(event) {
  const target = event.composedPath()[0];
  return event.ctrlKey || event.metaKey || event.altKey || target.matches?.("input, textarea, select");
}

// J and K move to the next and the previous output. `pastEnd` gets 1 or -1 when there is none.
function stepThroughOutputs(root, event, pastEnd) {
  const step = { j: 1, k: -1 }[event.key];
  const rows = [...root.querySelectorAll(".segment:not([hidden])")];
  if (!step || !rows.length || isTyping(event) || document.querySelector("[role=dialog]")) return;
  const current = rows.indexOf(root.getRootNode().activeElement?.closest(".segment"));
  const inView = rows.find((row) => row.getBoundingClientRect().top > 100) ?? rows[0];
  const next = current < 0 ? inView : rows[current + step];
  if (!next) return pastEnd(step);
  next.focus({ preventScroll: true });
  next.scrollIntoView({ block: "nearest" });
}

function activateOfflineReader(root) {
  const fields = root.querySelector("form").elements;
  const rows = [...root.querySelectorAll(".segment")];
  const more = root.querySelector("button.more");
  let [most, sample] = [OUTPUTS_AT_ONCE, null];

  function matching() {
    const text = fields.search.value.trim().toLowerCase();
    const keys = [fields.show.value, fields.tag?.value].filter(Boolean);
    const holds = (row) =>
      [...row.querySelectorAll("header, .typed")].some((each) => each.textContent.toLowerCase().includes(text));
    return rows.filter((row) => keys.every((key) => row.dataset.is.split(" ").includes(key)) && (!text || holds(row)));
  }

  function draw() {
    const found = matching();
    const shown = new Set((sample ?? found).slice(0, most));
    for (const row of rows) row.hidden = !shown.has(row);
    if (fields.system) {
      const systems = [root.dataset.baseline, fields.system.value];
      for (const cell of root.querySelectorAll("[data-system]")) cell.hidden = !systems.includes(cell.dataset.system);
    }
    more.hidden = shown.size >= found.length;
    fields.count.value = `${sample ? "A random " : ""}${shown.size} of ${found.length}`;
  }

  function filter(changed) {
    const system = fields.show.value.split(":")[1];
    if (changed === fields.show && fields.system && system && system !== root.dataset.baseline) fields.system.value = system;
    [most, sample] = [OUTPUTS_AT_ONCE, null];
    draw();
  }

  root.oninput = (event) => filter(event.target);
  root.onsubmit = (event) => event.preventDefault();
  more.onclick = () => {
    most += OUTPUTS_AT_ONCE;
    draw();
  };
  fields.random.onclick = () => {
    sample = matching().map((row) => [Math.random(), row]).sort(([a], [b]) => a - b).map(([, row]) => row);
    most = OUTPUTS_AT_ONCE;
    draw();
  };
  document.addEventListener("keydown", (event) => stepThroughOutputs(root, event, (step) => step > 0 && more.click()));
  draw();

  return (key) => {
    fields.show.value = key;
    fields.search.value = "";
    if (fields.tag) fields.tag.value = "";
    filter(fields.show);
    root.scrollIntoView({ behavior: "smooth" });
  };
}
