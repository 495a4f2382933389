// The order of a session's pages, and what each shows.
// A page is { prompt, round, word, repetition }. With word 0 the people talk; with another, that form is said.
// Round 1 asks for the participant's own forms, and round 2 about the other varieties' forms.
const FIRST_ROUND = session.followUp ? 2 : 1;
const N_PROMPTS = session.prompts.length;
const MOST_VARIETIES_NAMED = 5;
const NUMBER_KEYS = 9; // The first forms can be chosen with the keys 1 to 9.

// All that outlasts a reload: { revision, origin, events, forms, isRecording, page }.
let state;

const byId = (id) => document.getElementById(id);
const talkPage = (prompt, round) => ({ prompt, round, word: 0, repetition: 0 });
const isRunning = () => state.isRecording && state.page.prompt < N_PROMPTS;
const offersOtherForms = (page) => page.round === 2 && !page.word;

// The list of forms typed or chosen for a page's prompt and round. Round 1 starts with one that is still empty.
function formsOf({ prompt, round }) {
  const key = `${prompt} ${round}`;
  state.forms[key] ??= round === 1 ? [""] : [];
  return state.forms[key];
}

// A prompt's pages: for each round one to talk, and then one for each repetition of each form.
function pagesOf(prompt) {
  const rounds = [];
  if (FIRST_ROUND === 1) rounds.push(1);
  if (session.prompts[prompt].others.length) rounds.push(2);
  const pages = [];
  for (const round of rounds) {
    pages.push(talkPage(prompt, round));
    for (let word = 1; word <= formsOf({ prompt, round }).length; word++) {
      for (let repetition = 1; repetition <= session.repetitions; repetition++) {
        pages.push({ prompt, round, word, repetition });
      }
    }
  }
  return pages;
}

// The next page (step 1) or the one before (step -1). Past the last prompt stands one closing page.
function neighbour(page, step) {
  const pages = page.prompt < N_PROMPTS ? pagesOf(page.prompt) : [page];
  const place = pages.findIndex((other) => JSON.stringify(other) === JSON.stringify(page));
  if (pages[place + step]) return pages[place + step];
  if (step > 0) return talkPage(page.prompt + 1, FIRST_ROUND);
  return page.prompt > 0 ? pagesOf(page.prompt - 1).at(-1) : page;
}

// Shows a notice above the page; an empty text hides it.
function notify(text) {
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
}

function make(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

// Shows the current page.
function draw() {
  const { page } = state;
  Object.assign(byId("progress"), { max: N_PROMPTS, value: page.prompt });
  byId("place").textContent = `${Math.min(page.prompt + 1, N_PROMPTS)} of ${N_PROMPTS}`;
  const [gloss, context, request] = currentTexts();
  byId("gloss").textContent = gloss;
  byId("context").textContent = context;
  byId("request").textContent = request;
  byId("others").replaceChildren();
  byId("fields").replaceChildren();
  if (!isRunning()) return;
  if (offersOtherForms(page)) byId("others").append(...session.prompts[page.prompt].others.map(otherFormButton));
  if (page.word) {
    byId("fields").append(formField(page, page.word - 1));
  } else {
    const nFields = Math.max(formsOf(page).length, 1);
    for (let place = 0; place < nFields; place++) byId("fields").append(formField(page, place));
  }
}

// The heading, the line under it and the request: of the current prompt, or of the session's start or end.
function currentTexts() {
  if (isRunning()) {
    const prompt = session.prompts[state.page.prompt];
    return [prompt.concept, prompt.context ?? "", requestOf(state.page)];
  }
  if (state.isRecording) {
    return ["That was the last", "Keep the recorder running.", "Press Enter for the last beep, and to save the log."];
  }
  if (state.events.length) {
    const request = "Enter goes on with this recording. For another, press New recording.";
    return ["The log is saved", "Now stop the recorder.", request];
  }
  return ["Start the recorder", "It must hear this computer's loudspeaker.", "Then press Enter for the first beep."];
}

// What the participant is asked to do on a page.
function requestOf(page) {
  if (page.word) {
    const what = formsOf(page).length > 1 ? `form ${page.word}` : "it";
    return `Say ${what} now: ${page.repetition} of ${session.repetitions}`;
  }
  if (page.round === 1) return "How would you say this at home? Agree on the word, then press Enter to say it.";
  return "Do you use any of these, or a word like it? Type or choose each, then press Enter.";
}

// A button that chooses another variety's form. Under it stand its key, its IPA and the varieties that have it.
function otherFormButton(other, place) {
  const details = [];
  if (place < NUMBER_KEYS) details.push(place + 1);
  if (other.script && other.form !== other.script) details.push(other.form);
  const more = other.varieties.length > MOST_VARIETIES_NAMED ? " …" : "";
  details.push(other.varieties.slice(0, MOST_VARIETIES_NAMED).join(", ") + more);
  const button = make("button", other.script ?? other.form, { dir: "auto", onclick: () => act("choose", place) });
  button.append(make("small", details.filter(Boolean).join(" · "), { dir: "ltr" }));
  return button;
}

// The field in which one of a page's forms is typed. In round 2, emptying the last field drops its form.
function formField(page, place) {
  const forms = formsOf(page);
  const field = make("input", "", {
    value: forms[place] ?? "",
    placeholder: "the form, in IPA",
    dir: "auto",
    spellcheck: false,
    autocomplete: "off",
  });
  field.setAttribute("aria-label", `Form ${place + 1}`);
  field.oninput = () => {
    forms[place] = field.value;
    if (!field.value && offersOtherForms(page) && place === forms.length - 1) forms.pop();
    keep(state);
  };
  return field;
}
