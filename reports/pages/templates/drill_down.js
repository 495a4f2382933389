
// Answering the reader: the words behind a cell of the heat map, and the reference map from any variety.

const SMALLEST_FRAME = 8; // pixels; a frame around a tiny cell must still be seen
const KEY_STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Enter: [0, 0] };

// Builds an element. Text is always set as text, so no name or form can become markup.
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

function threeDecimals(value) {
  return value.toFixed(3).replace("-", "−");
}

// A list of the varieties or participants in alphabetical order. Returns it, and the label that holds it.
function lectChooser(data, label, chosen) {
  const order = [...data.lects.keys()].sort((a, b) => data.lects[a].localeCompare(data.lects[b]));
  const select = make("select", {}, ...order.map((lect) => make("option", { value: lect }, data.lects[lect])));
  select.value = chosen;
  return [select, make("label", {}, label + " ", select)];
}

// One cell's figures in a sentence. The names are set apart, in case they run from right to left.
function describe(data, speaker, hearer) {
  if (speaker === hearer) return "Choose a different speaker and hearer.";
  const pair = `\u2068${data.lects[speaker]}\u2069 → \u2068${data.lects[hearer]}\u2069`;
  const { mean, low, high, words, concepts } = data.cell(speaker, hearer);
  if (mean === null) return `${pair}: nothing to compare.`;
  const interval = low === null ? "no interval" : `95% interval ${threeDecimals(low)} to ${threeDecimals(high)}`;
  const wordCount = data.item === "concept" ? `${words} words, ` : "";
  return `${pair}: ${threeDecimals(mean)} (${interval}; ${wordCount}${concepts} ${data.item}s)`;
}

function table(label, headings, rows) {
  const head = make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)));
  const body = rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, cell))));
  const grid = make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
  return make("div", { class: "rows", tabindex: 0, role: "region", "aria-label": label }, grid);
}

// An alignment as two rows of segments, with the columns that differ marked.
function alignmentPicture(columns) {
  const picture = make("span", { class: "aligned" });
  for (const [upper, lower] of columns) {
    const attributes = upper === lower ? {} : { class: "changed" };
    picture.append(make("span", attributes, upper), make("span", attributes, lower));
  }
  return picture;
}

// The table of a cell's words. Alignments and weights have a column only if there are any.
function wordTable(words) {
  const contents = {
    concept: (word) => make("bdi", {}, word.concept),
    speaker: (word) => make("bdi", {}, word.speakerForm),
    hearer: (word) => make("bdi", {}, word.hearerForm || "no cognate"),
  };
  if (words.some((word) => word.columns.length)) contents.alignment = (word) => alignmentPicture(word.columns);
  contents.distance = (word) => threeDecimals(word.distance);
  if (words.some((word) => word.weight !== 1)) contents.weight = (word) => threeDecimals(word.weight);
  const rows = words.map((word) => Object.values(contents).map((contentOf) => contentOf(word)));
  return table("Words", Object.keys(contents), rows);
}

// Rows of a speaker's sound, the different sound that the hearer has for it, and how often; commonest first.
function correspondences(words) {
  const counts = new Map();
  for (const [upper, lower] of words.flatMap((word) => word.columns)) {
    const pair = `${upper}\t${lower}`;
    if (upper !== lower) counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a).map(([pair, count]) => [...pair.split("\t"), String(count)]);
}

// The elements that show a cell's words and sound correspondences, and the query that gives them.
function wordsAnswer(data, speaker, hearer) {
  const names = [data.measure, data.lects[speaker], data.lects[hearer]];
  const literals = names.map((name) => `'${name.replaceAll("'", "''")}'`);
  const query = make("pre", {}, `from alignments(${literals.join(", ")});`);
  const words = wordsOfCell(data, speaker, hearer);
  if (!words) return [make("p", {}, "This page does not hold the words of this cell. In isolect sql:"), query];
  const tables = [wordTable(words)];
  const changes = correspondences(words);
  if (changes.length) {
    tables.push(table("Sound correspondences", ["speaker's sound", "hearer's sound", "times"], changes));
  }
  return [make("div", { class: "panels" }, ...tables), query];
}

// Moves the frame that marks the chosen cell. `area` is the rectangle that covers all the cells.
function frameCell(area, data, row, column) {
  const chart = area.ownerSVGElement;
  const frame = chart.querySelector(".selection") ?? document.createElementNS(chart.namespaceURI, "rect");
  const [left, top, allWidth, allHeight] = ["x", "y", "width", "height"].map((name) => Number(area.getAttribute(name)));
  const cellWidth = allWidth / data.lects.length;
  const cellHeight = allHeight / data.lects.length;
  const width = Math.max(cellWidth, SMALLEST_FRAME);
  const height = Math.max(cellHeight, SMALLEST_FRAME);
  setAttributes(frame, {
    x: left + (column + 0.5) * cellWidth - width / 2,
    y: top + (row + 0.5) * cellHeight - height / 2,
    width,
    height,
    class: "selection",
    fill: "none",
    stroke: data.colours.chosen,
    "stroke-width": 2.5,
    "pointer-events": "none",
  });
  chart.append(frame);
}

// Lets the reader choose a cell of the heat map by mouse, arrow keys or two lists, and shows its words.
function connectHeatMap(figure, data) {
  const area = figure.querySelector(".cells");
  const chart = area.ownerSVGElement;
  const size = data.lects.length;
  const tip = document.createElementNS(chart.namespaceURI, "title");
  area.append(tip);

  const [speakers, speakerLabel] = lectChooser(data, "Speaker", 0);
  const [hearers, hearerLabel] = lectChooser(data, "Hearer", 1);
  const swap = make("button", {}, "Swap");
  const controls = make("div", { class: "controls" }, speakerLabel, hearerLabel, swap);
  const summary = make("p", { "aria-live": "polite" }, "Click a cell, move with the arrow keys, or choose above.");
  const answer = make("div");
  figure.querySelector(".drill-down").append(controls, summary, answer);

  function select(speaker, hearer) {
    speakers.value = speaker;
    hearers.value = hearer;
    frameCell(area, data, speaker, hearer);
    summary.replaceChildren(make("b", {}, describe(data, speaker, hearer)));
    const hasWords = speaker !== hearer && data.item === "concept" && data.cell(speaker, hearer).mean !== null;
    answer.replaceChildren(...(hasWords ? wordsAnswer(data, speaker, hearer) : []));
  }

  const withinSquare = (place) => Math.min(Math.max(Math.floor(place), 0), size - 1);
  function cellAt(event) {
    const box = area.getBoundingClientRect();
    const row = ((event.clientY - box.top) / box.height) * size;
    const column = ((event.clientX - box.left) / box.width) * size;
    return [withinSquare(row), withinSquare(column)];
  }

  area.addEventListener("mousemove", (event) => (tip.textContent = describe(data, ...cellAt(event))));
  area.addEventListener("click", (event) => {
    select(...cellAt(event));
    summary.scrollIntoView({ block: "nearest" });
  });
  for (const chooser of [speakers, hearers]) {
    chooser.addEventListener("change", () => select(Number(speakers.value), Number(hearers.value)));
  }
  swap.addEventListener("click", () => select(Number(hearers.value), Number(speakers.value)));
  chart.setAttribute("tabindex", 0);
  chart.addEventListener("keydown", (event) => {
    if (!KEY_STEPS[event.key]) return;
    event.preventDefault();
    const [down, right] = KEY_STEPS[event.key];
    select(withinSquare(Number(speakers.value) + down), withinSquare(Number(hearers.value) + right));
  });
}

// Lets the reader choose the map's reference, from a list or by a click, and whether it is speaker or hearer.
function connectReferenceMap(figure, data) {
  const [references, referenceLabel] = lectChooser(data, "From", figure.querySelector("svg").dataset.focus);
  const role = make("select", {}, make("option", {}, "speaker"), make("option", {}, "hearer"));
  const controls = make("div", { class: "controls" }, referenceLabel, make("label", {}, "as ", role));
  figure.querySelector(".chart").before(controls);

  function paint() {
    const reference = Number(references.value);
    for (const area of figure.querySelectorAll("[data-lect]")) {
      const site = Number(area.dataset.lect);
      const tip = area.firstChild;
      if (site === reference) {
        area.setAttribute("fill", data.colours.chosen);
        tip.textContent = data.lects[site];
      } else {
        const [speaker, hearer] = role.value === "speaker" ? [reference, site] : [site, reference];
        area.setAttribute("fill", colourOf(data, data.cell(speaker, hearer).mean));
        tip.textContent = describe(data, speaker, hearer);
      }
    }
  }

  for (const chooser of [references, role]) chooser.addEventListener("change", paint);
  figure.addEventListener("click", (event) => {
    if (!event.target.dataset.lect) return;
    references.value = event.target.dataset.lect;
    paint();
  });
}
