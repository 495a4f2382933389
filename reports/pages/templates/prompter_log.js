// Keeping the log in the browser, and writing it as a file.
// localStorage is written at once, and so outlasts a reload; IndexedDB is written to disk, and so outlasts a crash.
const STORAGE_KEY = JSON.stringify([
  "isolect",
  session.variety,
  session.participant,
  session.followUp,
  session.prompts.map((prompt) => prompt.concept),
]);
const LOG_COLUMNS = [
  "event", "start", "end", "status", "concept", "round", "word", "repetition",
  "form", "shown", "variety", "participant",
];

// The IndexedDB database, or null if the browser gives none.
const database = new Promise((resolve) => {
  const request = indexedDB.open("isolect");
  request.onupgradeneeded = () => request.result.createObjectStore("logs");
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => resolve(null);
}).catch(() => null);

// Stores the state in both places, as a new revision, and warns if neither takes it.
async function keep(state) {
  state.revision += 1;
  const text = JSON.stringify(state);
  let isInLocalStorage = true;
  try {
    localStorage.setItem(STORAGE_KEY, text);
  } catch {
    isInLocalStorage = false;
  }
  const store = (await database)?.transaction("logs", "readwrite", { durability: "strict" }).objectStore("logs");
  store?.put(text, STORAGE_KEY);
  if (!isInLocalStorage && !store) {
    notify("This browser keeps nothing: a reload would lose the log. Save it often, with L.");
  }
}

// The newest stored state of this session, or undefined if there is none.
async function recall() {
  const texts = [];
  try {
    texts.push(localStorage.getItem(STORAGE_KEY));
  } catch {
    // The other store may still have it.
  }
  const request = (await database)?.transaction("logs").objectStore("logs").get(STORAGE_KEY);
  if (request) {
    await new Promise((resolve) => {
      request.onsuccess = resolve;
      request.onerror = resolve;
    });
    texts.push(request.result);
  }
  const states = texts.filter(Boolean).map((text) => JSON.parse(text));
  return states.sort((a, b) => b.revision - a.revision)[0];
}

// A quoted cell of CSV, with an apostrophe before what a spreadsheet would take for a formula.
function csvCell(value) {
  const text = String(value ?? "").replace(/^[=+@-]/, "'$&");
  return `"${text.replaceAll('"', '""')}"`;
}

// One event as a line of the log. A saying has its form as it now stands, since that may have been typed later.
function logLine(event, forms) {
  const row = { ...event, variety: session.variety, participant: session.participant };
  if (event.event === "say") row.form = forms[`${event.prompt} ${event.round}`]?.[event.word - 1]?.trim();
  if (event.shown) row.shown = JSON.stringify(event.shown);
  return LOG_COLUMNS.map((name) => csvCell(row[name])).join(",");
}

// A moment in local time, as it can stand in a file's name: "2026-03-01 1405".
function dateAndMinute(milliseconds) {
  const offset = new Date(milliseconds).getTimezoneOffset() * 60_000;
  const local = new Date(milliseconds - offset).toISOString().slice(0, "2026-03-01T14:05".length);
  return local.replace("T", " ").replace(":", "");
}

// Downloads the log as CSV. It has a byte-order mark, without which Excel garbles IPA.
function saveLog(state) {
  const lines = [LOG_COLUMNS.join(","), ...state.events.map((event) => logLine(event, state.forms))];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", lines.join("\r\n"), "\r\n"], { type: "text/csv" }));
  link.download = `${session.participant} ${dateAndMinute(state.origin)}.csv`;
  link.click();
}
