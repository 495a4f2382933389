// Keeping the log, and writing it as a file.
// localStorage is written at once, and so outlasts a reload; IndexedDB is written to disk, and so outlasts a crash.
const KEY = JSON.stringify(["isolect", session.variety, session.participant, session.followUp, session.prompts.map((one) => one.concept)]);

const database = new Promise((resolve) => {
  const request = indexedDB.open("isolect");
  request.onupgradeneeded = () => request.result.createObjectStore("logs");
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => resolve(null);
}).catch(() => null);

async function keep(state) {
  state.revision += 1;
  const text = JSON.stringify(state);
  let isKept = true;
  try { localStorage.setItem(KEY, text); } catch { isKept = false; }
  const store = (await database)?.transaction("logs", "readwrite", { durability: "strict" }).objectStore("logs");
  store?.put(text, KEY);
  if (!isKept && !store) notify("This browser keeps nothing: a reload would lose the log. Save it often, with L.");
}

async function recall() {
  const texts = [];
  try { texts.push(localStorage.getItem(KEY)); } catch { /* The other store may still have it. */ }
  const request = (await database)?.transaction("logs").objectStore("logs").get(KEY);
  if (request) texts.push(await new Promise((resolve) => { request.onsuccess = request.onerror = () => resolve(request.result); }));
  return texts.filter(Boolean).map((text) => JSON.parse(text)).sort((a, b) => b.revision - a.revision)[0];
}

function saveLog(state) {
  const columns = ["event", "start", "end", "status", "concept", "round", "word", "repetition", "form", "shown", "variety", "participant"];
  const cell = (value) => `"${String(value ?? "").replace(/^[=+@-]/, "'$&").replaceAll('"', '""')}"`;
  const rows = state.events.map((event) => {
    const form = event.event === "say" ? state.forms[`${event.prompt} ${event.round}`]?.[event.word - 1]?.trim() : "";
    const row = { ...event, form, shown: event.shown && JSON.stringify(event.shown), variety: session.variety, participant: session.participant };
    return columns.map((name) => cell(row[name])).join(",");
  });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", [columns.join(","), ...rows, ""].join("\r\n")], { type: "text/csv" }));
  const begun = new Date(state.origin - new Date(state.origin).getTimezoneOffset() * 60000).toISOString().slice(0, 16);
  link.download = `${session.participant} ${begun.replace("T", " ").replace(":", "")}.csv`;
  link.click();
}
