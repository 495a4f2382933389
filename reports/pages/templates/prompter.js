// Running a session: turning the pages, logging when each was shown, the beeps, and the keys.
const PAUSE_MILLISECONDS = 500; // A blank screen keeps repetitions apart.
const BEEP_HERTZ = 450;
const BEEP_SECONDS = 1;
const BEEP_LEAD_SECONDS = 0.1; // A beep is scheduled this far ahead, so that its start is known.
const QUIET_MILLISECONDS = 300; // before and after a beep

let isBusy = true; // While an action or the start is under way, keys and buttons do nothing.

// Seconds since the log began, by the wall clock, since any other starts anew with a reload.
const now = () => (Date.now() - state.origin) / 1000;
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const toThousandths = (seconds) => Number(seconds.toFixed(3));

// Logs the end of the page that is showing, with how it ended.
function closePage(status) {
  const event = state.events.at(-1);
  if (event && event.end === undefined && !event.status) Object.assign(event, { end: now(), status });
}

// Shows the current page and, during a recording, logs its start.
function openPage() {
  if (isRunning()) state.events.push(startOf(state.page));
  keep(state);
  draw();
}

// The log's event for a page that starts now.
function startOf({ prompt, round, word, repetition }) {
  const { concept, others } = session.prompts[prompt];
  const event = { start: now(), prompt, concept, round };
  if (word) return { event: "say", ...event, word, repetition };
  // With no other forms there is no round 2, so round 1 logs that none were shown.
  if (round === 2 || !others.length) event.shown = others.map((other) => other.form);
  return { event: "talk", ...event };
}

// Ends the current page with a status, and after a pause opens another.
async function turnTo(page, status) {
  closePage(status);
  state.page = page;
  keep(state);
  document.activeElement.blur();
  const main = document.querySelector("main");
  main.classList.add("pausing");
  await wait(PAUSE_MILLISECONDS);
  main.classList.remove("pausing");
  openPage();
}

// Sounds a beep and logs it. The beeps tie the log's clock to the recording's.
async function beep() {
  const audio = new AudioContext();
  const volume = new GainNode(audio, { gain: 0.3 });
  await audio.resume();
  await wait(QUIET_MILLISECONDS); // The sound of the key is over, and the output has woken.
  const tone = new OscillatorNode(audio, { type: "square", frequency: BEEP_HERTZ });
  tone.connect(volume).connect(audio.destination);
  tone.start(audio.currentTime + BEEP_LEAD_SECONDS);
  tone.stop(audio.currentTime + BEEP_LEAD_SECONDS + BEEP_SECONDS);
  const start = now() + BEEP_LEAD_SECONDS + (audio.outputLatency || 0);
  const end = start + BEEP_SECONDS;
  state.events.push({ event: "beep", start: toThousandths(start), end: toThousandths(end), status: "ok" });
  keep(state);
  await wait(1000 * (BEEP_LEAD_SECONDS + BEEP_SECONDS) + QUIET_MILLISECONDS);
  audio.close();
}

// Starts an empty log at a page. The forms typed so far stay.
function beginLog(page) {
  const revision = state?.revision ?? 0;
  const forms = state?.forms ?? {};
  state = { revision, origin: Date.now(), events: [], forms, isRecording: false, page };
}

// What the keys and buttons do, by name.
const actions = {
  async next() {
    if (isRunning()) return turnTo(neighbour(state.page, 1), "ok");
    if (state.isRecording) return actions.finish();
    if (!state.events.length) state.origin = Date.now();
    await beep();
    state.isRecording = true;
    openPage();
  },
  async previous() {
    if (state.isRecording) await turnTo(neighbour(state.page, -1), "left");
  },
  async redo() {
    if (isRunning()) await turnTo(state.page, "redone");
  },
  async bad() {
    if (isRunning()) await turnTo(neighbour(state.page, 1), "bad");
  },
  // Skips one saying or, while the people talk, the whole prompt.
  async skip() {
    if (!isRunning()) return;
    const { page } = state;
    await turnTo(page.word ? neighbour(page, 1) : talkPage(page.prompt + 1, FIRST_ROUND), "skipped");
  },
  type() {
    byId("fields").lastElementChild?.focus();
  },
  // Takes over one of the other varieties' forms.
  choose(place) {
    if (!isRunning() || !offersOtherForms(state.page)) return;
    const other = session.prompts[state.page.prompt].others[place];
    if (other && !formsOf(state.page).includes(other.form)) actions.add(other.form);
  },
  add(text = "") {
    if (!isRunning()) return;
    formsOf(state.page).push(text);
    keep(state);
    draw();
    if (state.page.word) notify(`Form ${formsOf(state.page).length} will follow this one.`);
    else if (!text) actions.type();
  },
  async finish() {
    if (!state.isRecording) return;
    closePage("left");
    await beep();
    state.isRecording = false;
    openPage();
    saveLog(state);
  },
  save() {
    if (state.events.length) saveLog(state);
    else notify("This log is still empty.");
  },
  // Starts a new log at the current prompt or, after the last one, from the beginning.
  restart() {
    if (state.events.length) {
      if (!confirm("Start a new log, for a new recording? This one is saved first.")) return;
      saveLog(state);
    }
    const isAtEnd = state.page.prompt === N_PROMPTS;
    if (isAtEnd) state.forms = {};
    beginLog(talkPage(isAtEnd ? 0 : state.page.prompt, FIRST_ROUND));
    openPage();
  },
};

// Runs an action, unless another is still under way.
async function act(name, value) {
  if (isBusy) return;
  isBusy = true;
  notify("");
  try {
    await actions[name](value);
  } finally {
    isBusy = false;
  }
}

const KEYS_ALWAYS = { Enter: "next", PageDown: "next", PageUp: "previous" };
const KEYS_UNLESS_TYPING = { ArrowRight: "next", " ": "next", ArrowLeft: "previous" };
// By their place on the keyboard, so that they work under an Arabic or IPA layout too.
const LETTERS = {
  KeyN: "next",
  KeyP: "previous",
  KeyR: "redo",
  KeyB: "bad",
  KeyS: "skip",
  KeyT: "type",
  KeyA: "add",
  KeyF: "finish",
  KeyL: "save",
};

// The action that a key stands for, as [name, value], or null. In a field, letters and digits need Alt.
function actionOf(event) {
  const isTyping = event.target.tagName === "INPUT";
  if (KEYS_ALWAYS[event.key]) return [KEYS_ALWAYS[event.key]];
  if (!isTyping && KEYS_UNLESS_TYPING[event.key]) return [KEYS_UNLESS_TYPING[event.key]];
  if (isTyping && !event.altKey) return null;
  if (LETTERS[event.code]) return [LETTERS[event.code]];
  const digit = /^Digit([1-9])$/.exec(event.code);
  return digit ? ["choose", Number(digit[1]) - 1] : null;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.isComposing) return;
  if (event.key === "Escape") return event.target.blur();
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) act(...action);
});
for (const button of document.querySelectorAll("[data-action]")) button.onclick = () => act(button.dataset.action);

// Go on with the log that the browser has kept, or begin one.
recall().then((kept) => {
  if (kept) {
    state = kept;
    const last = state.events.at(-1);
    if (last && last.end === undefined) last.status = "interrupted";
    if (state.isRecording) {
      notify("The log goes on where it stopped. If the recorder was stopped meanwhile, press New recording.");
    }
  } else {
    beginLog(talkPage(0, FIRST_ROUND));
  }
  openPage();
  isBusy = false;
});
