
function describe(data, speaker, hearer) {
  const pair = `\u2068${data.lects[speaker]}\u2069 → \u2068${data.lects[hearer]}\u2069`;
  if (speaker === hearer) return "Choose a different speaker and hearer.";
  const cell = data.cell(speaker, hearer);
  if (cell.mean === null) return `${pair}: nothing to compare.`;
  const interval = cell.low === null ? "no interval" : `95% interval ${fixed(cell.low)} to ${fixed(cell.high)}`;
  const words = data.item === "concept" ? `${cell.words} words, ` : "";
  return `${pair}: ${fixed(cell.mean)} (${interval}; ${words}${cell.concepts} ${data.item}s)`;
}

function columnsOf(alignment) {
  if (!alignment) return [];
  const [upper, lower] = alignment.split("\n").map((row) => row.split("\t"));
  return upper.map((segment, i) => [segment || "–", lower[i] || "–"]);
}

function table(label, headings, rows) {
  const head = make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)));
  const body = rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, cell))));
  const grid = make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
  return make("div", { class: "rows", tabindex: 0, role: "region", "aria-label": label }, grid);
}

function wordsOf(data, speaker, hearer) {
  const quoted = [data.measure, data.lects[speaker], data.lects[hearer]].map((name) => `'${name.replaceAll("'", "''")}'`);
  const query = make("pre", {}, `from alignments(${quoted.join(", ")});`);
  const own = data.cells[`${speaker},${hearer}`];
  if (!own) return [make("p", {}, "This page does not hold the words of this cell. In isolect sql:"), query];
  const words = own.map((pair) => data.pairs.map((column) => column[pair]));
  const weighted = words.some((word) => word[5] !== 1);
  const aligned = words.some((word) => word[3]);
  const counts = new Map();
  const rows = words.map(([concept, spoken, known, alignment, distance, weight]) => {
    const picture = make("span", { class: "aligned" });
    for (const [a, b] of columnsOf(alignment)) {
      picture.append(...[a, b].map((segment) => make("span", a === b ? {} : { class: "changed" }, segment)));
      if (a !== b) counts.set(`${a}\t${b}`, (counts.get(`${a}\t${b}`) ?? 0) + 1);
    }
    const names = [concept, spoken, known || "no cognate"].map((text) => make("bdi", {}, text));
    return [...names, ...(aligned ? [picture] : []), fixed(distance), ...(weighted ? [fixed(weight)] : [])];
  });
  const headings = ["concept", "speaker", "hearer", ...(aligned ? ["alignment"] : []), "distance", ...(weighted ? ["weight"] : [])];
  const tables = [table("Words", headings, rows)];
  if (counts.size) {
    const changes = [...counts].sort((a, b) => b[1] - a[1]).map(([pair, count]) => [...pair.split("\t"), String(count)]);
    tables.push(table("Sound correspondences", ["speaker's sound", "hearer's sound", "times"], changes));
  }
  return [make("div", { class: "panels" }, ...tables), query];
}

function connectHeatMap(figure, data) {
  const area = figure.querySelector(".cells");
  const chart = area.ownerSVGElement;
  const size = data.lects.length;
  const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(area.getAttribute(name)));
  const frame = document.createElementNS(chart.namespaceURI, "rect");
  const tip = document.createElementNS(chart.namespaceURI, "title");
  area.append(tip);

  const [speaker, speakerLabel] = lectChooser(data, "Speaker", 0);
  const [hearer, hearerLabel] = lectChooser(data, "Hearer", 1);
  const swap = make("button", {}, "Swap");
  const answer = make("div");
  const line = make("p", { "aria-live": "polite" }, "Click a cell, move with the arrow keys, or choose above.");
  figure.querySelector(".drill-down").append(make("div", { class: "controls" }, speakerLabel, hearerLabel, swap), line, answer);

  function select(a, b) {
    speaker.value = a;
    hearer.value = b;
    const [w, h] = [Math.max(width / size, 8), Math.max(height / size, 8)];
    const place = { x: x + ((b + 0.5) * width) / size - w / 2, y: y + ((a + 0.5) * height) / size - h / 2, width: w, height: h };
    const look = { class: "selection", fill: "none", stroke: "#d55e00", "stroke-width": 2.5, "pointer-events": "none" };
    for (const [name, value] of Object.entries({ ...place, ...look })) frame.setAttribute(name, value);
    chart.append(frame);
    line.replaceChildren(make("b", {}, describe(data, a, b)));
    const hasWords = a !== b && data.item === "concept" && data.cell(a, b).mean !== null;
    answer.replaceChildren(...(hasWords ? wordsOf(data, a, b) : []));
  }

  const within = (place) => Math.min(Math.max(Math.floor(place), 0), size - 1);
  function cellAt(event) {
    const box = area.getBoundingClientRect();
    return [within(((event.clientY - box.top) / box.height) * size), within(((event.clientX - box.left) / box.width) * size)];
  }
  area.addEventListener("mousemove", (event) => (tip.textContent = describe(data, ...cellAt(event))));
  area.addEventListener("click", (event) => {
    select(...cellAt(event));
    line.scrollIntoView({ block: "nearest" });
  });
  for (const chooser of [speaker, hearer]) chooser.addEventListener("change", () => select(+speaker.value, +hearer.value));
  swap.addEventListener("click", () => select(+hearer.value, +speaker.value));
  chart.setAttribute("tabindex", 0);
  chart.addEventListener("keydown", (event) => {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Enter: [0, 0] }[event.key];
    if (!step) return;
    event.preventDefault();
    select(within(+speaker.value + step[0]), within(+hearer.value + step[1]));
  });
}

function connectReferenceMap(figure, data) {
  const [reference, referenceLabel] = lectChooser(data, "From", figure.querySelector("svg").dataset.focus);
  const role = make("select", {}, make("option", {}, "speaker"), make("option", {}, "hearer"));
  figure.querySelector(".chart").before(make("div", { class: "controls" }, referenceLabel, make("label", {}, "as ", role)));

  function colour(mean) {
    if (mean === null) return "#dddddd";
    const share = (mean - data.range[0]) / (data.range[1] - data.range[0] || 1);
    const place = Math.min(Math.max(share, 0), 0.9999) * (data.ramp.length - 1);
    const [low, high] = data.ramp.slice(Math.floor(place));
    return `rgb(${low.map((value, i) => Math.round(value + (high[i] - value) * (place % 1)))})`;
  }
  function paint() {
    for (const site of figure.querySelectorAll("[data-lect]")) {
      const pair = [+reference.value, +site.dataset.lect];
      if (role.value === "hearer") pair.reverse();
      site.setAttribute("fill", pair[0] === pair[1] ? "#d55e00" : colour(data.cell(...pair).mean));
      site.firstChild.textContent = pair[0] === pair[1] ? data.lects[pair[0]] : describe(data, ...pair);
    }
  }
  for (const chooser of [reference, role]) chooser.addEventListener("change", paint);
  figure.addEventListener("click", (event) => {
    if (!event.target.dataset.lect) return;
    reference.value = event.target.dataset.lect;
    paint();
  });
}
