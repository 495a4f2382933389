// A page is { prompt, round, word, repetition }. With word 0 the people talk; with another, that form is said.
const PAUSE = 500, BEEP_HERTZ = 450, BEEP_SECONDS = 1;
const FIRST_ROUND = session.followUp ? 2 : 1, N = session.prompts.length;
const part = (id) => document.getElementById(id), main = document.querySelector("main");
let state, isBusy = true;

// The wall clock, since any other starts anew with a reload.
const now = () => (Date.now() - state.origin) / 1000;
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const talk = (prompt, round) => ({ prompt, round, word: 0, repetition: 0 });
const formsOf = (page) => (state.forms[`${page.prompt} ${page.round}`] ??= page.round === 1 ? [""] : []);
const isRunning = () => state.isRecording && state.page.prompt < N;

function notify(text) {
  part("notice").textContent = text;
  part("notice").hidden = !text;
}

function make(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

function pagesOf(prompt) {
  const rounds = [1, 2].filter((round) => round >= FIRST_ROUND && (round === 1 || session.prompts[prompt].others.length));
  return rounds.flatMap((round) => [
    talk(prompt, round),
    ...formsOf({ prompt, round }).flatMap((_, word) =>
      Array.from({ length: session.repetitions }, (_, repetition) => ({ prompt, round, word: word + 1, repetition: repetition + 1 }))),
  ]);
}

function neighbour(page, step) {
  const pages = page.prompt < N ? pagesOf(page.prompt) : [page];
  const found = pages[pages.findIndex((one) => JSON.stringify(one) === JSON.stringify(page)) + step];
  return found ?? (step > 0 ? talk(page.prompt + 1, FIRST_ROUND) : page.prompt ? pagesOf(page.prompt - 1).at(-1) : page);
}

function draw() {
  const { page } = state, prompt = isRunning() ? session.prompts[page.prompt] : null;
  Object.assign(part("progress"), { max: N, value: page.prompt });
  part("place").textContent = `${Math.min(page.prompt + 1, N)} of ${N}`;
  part("others").replaceChildren();
  part("fields").replaceChildren();
  const [gloss, context, request] = prompt ? [prompt.concept, prompt.context ?? "", requestOf(page)]
    : state.isRecording ? ["That was the last", "Keep the recorder running.", "Press Enter for the last beep, and to save the log."]
    : state.events.length ? ["The log is saved", "Now stop the recorder.", "Enter goes on with this recording. For another, press New recording."]
    : ["Start the recorder", "It must hear this computer's loudspeaker.", "Then press Enter for the first beep."];
  Object.entries({ gloss, context, request }).forEach(([id, text]) => { part(id).textContent = text; });
  if (!prompt) return;
  const forms = formsOf(page);
  if (page.round === 2 && !page.word) {
    prompt.others.forEach((other, place) => {
      const button = make("button", other.script ?? other.form, { dir: "auto", onclick: () => act("choose", place) });
      const names = other.varieties.slice(0, 5).join(", ") + (other.varieties.length > 5 ? " …" : "");
      button.append(make("small", [place < 9 && place + 1, other.script && other.form !== other.script && other.form, names].filter(Boolean).join(" · "), { dir: "ltr" }));
      part("others").append(button);
    });
  }
  const places = page.word ? [page.word - 1] : [...Array(Math.max(forms.length, 1)).keys()];
  for (const place of places) {
    const field = make("input", "", { value: forms[place] ?? "", placeholder: "the form, in IPA", dir: "auto", spellcheck: false, autocomplete: "off" });
    field.setAttribute("aria-label", `Form ${place + 1}`);
    field.oninput = () => {
      forms[place] = field.value;
      if (!field.value && page.round === 2 && !page.word && place === forms.length - 1) forms.pop();
      keep(state);
    };
    part("fields").append(field);
  }
}

function requestOf(page) {
  if (page.word) return `Say ${formsOf(page).length > 1 ? `form ${page.word}` : "it"} now: ${page.repetition} of ${session.repetitions}`;
  return page.round === 1 ? "How would you say this at home? Agree on the word, then press Enter to say it."
    : "Do you use any of these, or a word like it? Type or choose each, then press Enter.";
}

function close(status) {
  const event = state.events.at(-1);
  if (event && event.end === undefined && !event.status) Object.assign(event, { end: now(), status });
}

function open() {
  if (isRunning()) {
    const { prompt, round, word, repetition } = state.page, { concept, others } = session.prompts[prompt];
    const shown = round === 2 || !others.length ? others.map((other) => other.form) : undefined;
    state.events.push({ event: word ? "say" : "talk", start: now(), prompt, concept, round, ...(word ? { word, repetition } : { shown }) });
  }
  keep(state);
  draw();
}

// The blank half second keeps repetitions apart.
async function turn(status, page) {
  close(status);
  state.page = page;
  keep(state);
  document.activeElement.blur();
  main.classList.add("pausing");
  await wait(PAUSE);
  main.classList.remove("pausing");
  open();
}

async function beep() {
  const audio = new AudioContext(), volume = new GainNode(audio, { gain: 0.3 });
  await audio.resume();
  await wait(300);  // The sound of the key is over, and the output has woken.
  const tone = new OscillatorNode(audio, { type: "square", frequency: BEEP_HERTZ }), lead = 0.1;
  tone.connect(volume).connect(audio.destination);
  tone.start(audio.currentTime + lead);
  tone.stop(audio.currentTime + lead + BEEP_SECONDS);
  const start = now() + lead + (audio.outputLatency || 0);
  state.events.push({ event: "beep", start: +start.toFixed(3), end: +(start + BEEP_SECONDS).toFixed(3), status: "ok" });
  keep(state);
  await wait(1000 * (lead + BEEP_SECONDS) + 300);
  audio.close();
}

function begin(page) {
  state = { revision: state?.revision ?? 0, origin: Date.now(), events: [], forms: state?.forms ?? {}, isRecording: false, page };
}

const actions = {
  async next() {
    if (isRunning()) return turn("ok", neighbour(state.page, 1));
    if (state.isRecording) return actions.finish();
    if (!state.events.length) state.origin = Date.now();
    await beep();
    state.isRecording = true;
    open();
  },
  previous: () => state.isRecording && turn("left", neighbour(state.page, -1)),
  redo: () => isRunning() && turn("redone", state.page),
  bad: () => isRunning() && turn("bad", neighbour(state.page, 1)),
  skip: () => isRunning() && turn("skipped", state.page.word ? neighbour(state.page, 1) : talk(state.page.prompt + 1, FIRST_ROUND)),
  type: () => [...part("fields").children].at(-1)?.focus(),
  choose(place) {
    const other = isRunning() && state.page.round === 2 && !state.page.word && session.prompts[state.page.prompt].others[place];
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
    close("left");
    await beep();
    state.isRecording = false;
    open();
    saveLog(state);
  },
  save: () => (state.events.length ? saveLog(state) : notify("This log is still empty.")),
  restart() {
    if (state.events.length && !confirm("Start a new log, for a new recording? This one is saved first.")) return;
    if (state.events.length) saveLog(state);
    if (state.page.prompt === N) state.forms = {};
    begin(talk(state.page.prompt % N, FIRST_ROUND));
    open();
  },
};

async function act(name, value) {
  if (isBusy) return;
  isBusy = true;
  notify("");
  try { await actions[name](value); } finally { isBusy = false; }
}

const ALWAYS = { Enter: "next", PageDown: "next", PageUp: "previous" };
const UNLESS_TYPING = { ArrowRight: "next", " ": "next", ArrowLeft: "previous" };
// By their place on the keyboard, so that they work under an Arabic or IPA layout too.
const LETTERS = { KeyN: "next", KeyP: "previous", KeyR: "redo", KeyB: "bad", KeyS: "skip", KeyT: "type", KeyA: "add", KeyF: "finish", KeyL: "save" };

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.isComposing) return;
  if (event.key === "Escape") return event.target.blur();
  const isFree = event.target.tagName !== "INPUT", digit = /^Digit([1-9])$/.exec(event.code);
  const name = ALWAYS[event.key] ?? (isFree ? UNLESS_TYPING[event.key] : undefined)
    ?? (isFree || event.altKey ? LETTERS[event.code] ?? (digit && "choose") : undefined);
  if (!name) return;
  event.preventDefault();
  if (!event.repeat) act(name, digit ? digit[1] - 1 : undefined);
});
for (const button of document.querySelectorAll("[data-action]")) button.onclick = () => act(button.dataset.action);

recall().then((found) => {
  if ((state = found)) {
    const last = state.events.at(-1);
    if (last && last.end === undefined) last.status = "interrupted";
    if (state.isRecording) notify("The log goes on where it stopped. If the recorder was stopped meanwhile, press New recording.");
  } else {
    begin(talk(0, FIRST_ROUND));
  }
  open();
  isBusy = false;
});
