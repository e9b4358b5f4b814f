// The phones' page. All text from the server is set as text, never as HTML.

const REFRESH_MS = 1500;
const TYPING_PAUSE_MS = 350;
const PATIENCE_MS = 20000;
const STANDINGS = { waiting: "Waiting for the lecturer", shown: "On the board", passed: "Not on the board" };

const byId = (id) => document.getElementById(id);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const sentence = byId("sentence");

let state = {};
let unsentVote = null;
let receipts = 0; // a state that was asked for before the last receipt may be older than it

class Refusal extends Error {}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function typed(tag, ...children) {
  return Object.assign(element(tag, ...children), { dir: "auto" });
}

// A screen reader would read out a status again each time that it is set.
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function showFault(message) {
  byId("fault").hidden = !message;
  setText("fault", message);
}

async function request(path, fields) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  let response, answer;
  try {
    response = await fetch(`room/${path}`, { ...(fields ? post : {}), signal: AbortSignal.timeout?.(PATIENCE_MS) });
    answer = await response.json();
  } finally {
    byId("offline").hidden = answer !== undefined;
  }
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

// Sends until the server answers. A repeat does no harm: it replaces a vote, and adds no entry.
async function deliver(path, fields) {
  showFault("");
  for (;;) {
    try {
      const answer = await request(path, fields());
      receipts += 1;
      show(answer);
      return true;
    } catch (error) {
      if (error instanceof Refusal) {
        showFault(error.message);
        return false;
      }
      await pause(REFRESH_MS);
    }
  }
}

function show(next) {
  if (JSON.stringify(next) === JSON.stringify(state)) return;
  const isNewRound = next.round !== state.round;
  state = next;
  if (isNewRound) showFault("");
  for (const kind of ["none", "poll", "game"]) byId(kind).hidden = kind !== state.kind;
  if (state.kind === "none") setText("title", "You are in the room");
  if (state.kind === "poll" && isNewRound) layOutPoll();
  if (state.kind === "poll") showVote();
  if (state.kind === "game" && isNewRound) layOutGame();
  if (state.kind === "game") showEntries();
}

function layOutPoll() {
  setText("title", `Which reply is ${state.replies.length === 2 ? "better" : "best"}?`);
  const lines = [["Source", state.source], ...state.references.map((text) => ["Reference", text])];
  byId("context").replaceChildren(
    ...lines.filter(([, text]) => text).flatMap(([name, text]) => [element("dt", name), typed("dd", text)]),
  );
  byId("replies").replaceChildren(
    ...state.replies.map((text, at) => {
      const button = element("button", element("b", `${at + 1}`), typed("span", text), element("b"));
      button.onclick = () => vote(at);
      return button;
    }),
  );
}

function showVote() {
  const isSending = unsentVote?.round === state.round;
  const choice = isSending ? unsentVote.reply : state.vote;
  const total = state.counts?.reduce((sum, count) => sum + count) || 1;
  [...byId("replies").children].forEach((button, at) => {
    const share = state.counts ? `${Math.round((100 * state.counts[at]) / total)}%` : "";
    button.setAttribute("aria-pressed", at === choice);
    button.disabled = Boolean(state.counts);
    button.style.setProperty("--share", share);
    button.lastChild.textContent = `${at === choice ? "✓" : ""} ${share}`.trim();
  });
  if (state.counts) setText("receipt", `${state.outcome} The metrics are on the projector.`);
  else if (isSending) setText("receipt", "Sending…");
  else if (choice === null) setText("receipt", "Tap a reply to vote.");
  else setText("receipt", `Your vote for ${choice + 1} is counted. You can change it until the reveal.`);
}

// One at a time, so that the last tap is the one that counts.
async function vote(reply) {
  const isSending = unsentVote !== null;
  unsentVote = { round: state.round, reply };
  showVote();
  if (isSending) return;
  let sent;
  while (sent !== unsentVote) await deliver("vote", () => (sent = unsentVote));
  unsentVote = null;
  if (state.kind === "poll") showVote();
}

function layOutGame() {
  setText("title", `Fool ${state.metric}`);
  setText("reference", state.reference);
  setText("sent", "");
  sentence.maxLength = state.longest;
  byId("aims").replaceChildren(
    ...state.aims.map((aim, at) => {
      const radio = Object.assign(element("input"), { type: "radio", name: "aim", value: aim.id, checked: !at });
      radio.onchange = () => setText("task", aim.task);
      return element("label", radio, aim.title);
    }),
  );
  setText("task", state.aims[0].task);
  scoreTheSentence();
}

function showEntries() {
  const list = (title, rows) => (rows.length ? [element("h2", title), element("ol", ...rows)] : []);
  const ownRow = ({ text, score, standing }) =>
    element("li", typed("span", text, element("small", STANDINGS[standing])), element("b", score));
  const boardRow = ({ place, text, score }) =>
    element("li", element("small", `${place}`), typed("span", text), element("b", score));
  byId("lists").replaceChildren(
    ...list("Your sentences", state.own.map(ownRow)),
    ...state.aims.flatMap((aim) => list(aim.title, aim.board.map(boardRow))),
  );
  byId("send").disabled = state.left <= 0;
  setText("send", state.left > 0 ? `Send to the lecturer (${state.left} left)` : "You have sent all yours");
}

// One request at a time for each phone, however fast its owner types.
async function scoreTheSentence() {
  const output = byId("score");
  byId("copy").hidden = sentence.value !== "";
  if (output.ariaBusy === "true") return;
  output.ariaBusy = "true";
  let text, round;
  while (state.kind === "game" && (text !== sentence.value || round !== state.round)) {
    if (sentence.value) await pause(TYPING_PAUSE_MS);
    [text, round] = [sentence.value, state.round];
    const answer = text.trim() ? await request("score", { round, text }).catch(() => null) : null;
    setText("score", `${state.metric}: ${answer?.score ?? "–"}`);
  }
  output.ariaBusy = "false";
}

function setSentence(text) {
  sentence.value = text;
  sentence.dispatchEvent(new Event("input"));
}

// The draft survives a reload, where the browser allows a page to keep one.
function keptDrafts() {
  try {
    return sessionStorage;
  } catch {
    return {};
  }
}

sentence.value = keptDrafts().sentence ?? "";
sentence.oninput = () => {
  keptDrafts().sentence = sentence.value;
  setText("sent", "");
  showFault("");
  scoreTheSentence();
};

// A sentence has one line, and a phone's keyboard covers the score until it is put away.
sentence.onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  byId("send").focus();
};

byId("copy").onclick = () => {
  setSentence(state.reference);
  sentence.focus();
};

byId("form").onsubmit = async (event) => {
  event.preventDefault();
  const entry = { round: state.round, aim: byId("form").elements.aim.value, text: sentence.value };
  setText("sent", "Sending…");
  const isKept = await deliver("entry", () => entry);
  if (isKept && sentence.value === entry.text) setSentence("");
  setText("sent", isKept ? "Sent. It goes on the board if the lecturer lets it through." : "");
};

async function refresh() {
  const before = receipts;
  try {
    const answer = await request("state");
    if (before === receipts) show(answer);
  } catch (error) {
    if (error instanceof Refusal) showFault(error.message);
  }
}

document.addEventListener("visibilitychange", () => document.hidden || refresh());
(async () => {
  for (;;) {
    if (!document.hidden) await refresh();
    await pause(REFRESH_MS);
  }
})();
