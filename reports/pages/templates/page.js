
// The report's tabs, its buttons that save charts, and printing.

const PNG_ENLARGEMENT = 3; // about 300 dots an inch
const DOWNLOAD_MILLISECONDS = 60_000; // A saved file is freed after this.

// Makes a measure's heat map and reference map answer the reader, the first time that its tab is opened.
async function connect(run) {
  if (run.dataset.state || !run.querySelector(".cell-data").textContent) return;
  run.dataset.state = "loading";
  const data = await readRun(run);
  for (const figure of run.querySelectorAll("[data-name=heat_map]")) connectHeatMap(figure, data);
  for (const figure of run.querySelectorAll("[data-name=reference_map]")) connectReferenceMap(figure, data);
  run.dataset.state = "ready";
}

const tabs = [...document.querySelectorAll("[role=tab]")];

// Shows one measure, and hides the others.
function openTab(chosen) {
  for (const tab of tabs) {
    const run = document.getElementById(tab.getAttribute("aria-controls"));
    run.hidden = tab !== chosen;
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    if (tab === chosen) connect(run);
  }
}

tabs.forEach((tab, place) => {
  tab.parentElement.hidden = false; // Without scripts there are no tabs, and every measure shows.
  tab.addEventListener("click", () => openTab(tab));
  tab.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = tabs[(place + step) % tabs.length];
    next.focus();
    openTab(next);
  });
});
if (tabs.length) openTab(tabs[0]);

function download(blob, name) {
  const link = make("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}

// Downloads a figure's chart as "svg" or "png", without the frame around a chosen cell.
async function save(figure, format) {
  const chart = figure.querySelector(".chart > svg").cloneNode(true);
  chart.querySelector(".selection")?.remove();
  const name = `${[figure.dataset.measure, figure.dataset.name].filter(Boolean).join("-")}.${format}`;
  const text = new XMLSerializer().serializeToString(chart);
  if (format === "svg") return download(new Blob([text], { type: "image/svg+xml" }), name);
  const image = new Image();
  image.src = "data:image/svg+xml," + encodeURIComponent(text);
  await image.decode();
  const canvas = make("canvas", { width: image.width * PNG_ENLARGEMENT, height: image.height * PNG_ENLARGEMENT });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => download(blob, name));
}

for (const chart of document.querySelectorAll(".chart")) {
  const figure = chart.closest("figure");
  for (const format of ["svg", "png"]) {
    const button = make("button", {}, `Save ${format.toUpperCase()}`);
    button.addEventListener("click", () => save(figure, format));
    figure.querySelector(".tools").append(button);
  }
}

addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll(".findings")) details.open = true;
});
