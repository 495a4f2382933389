"use strict";
// Unpacking a measure's data, as drill_down.py packs it. A variety or participant is known by its place in data.lects.

const NO_FIGURE = -(2 ** 31);
const THOUSANDTHS = 1000;

// The content of a script element, which is gzip in base 64, as a Response.
function unpack(script) {
  const text = atob(script.textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

// The data in one measure's article. Its cell(speaker, hearer) gives the figures of one cell.
async function readRun(run) {
  const squares = new Int32Array(await unpack(run.querySelector(".cell-data")).arrayBuffer());
  const data = await unpack(run.querySelector(".word-data")).json();
  const size = data.lects.length;
  data.cell = (speaker, hearer) => {
    const figureIn = (square) => squares[(square * size + speaker) * size + hearer];
    const [mean, low, high, words, concepts] = [0, 1, 2, 3, 4].map(figureIn);
    return { mean: asDistance(mean), low: asDistance(low), high: asDistance(high), words, concepts };
  };
  return data;
}

function asDistance(figure) {
  return figure === NO_FIGURE ? null : figure / THOUSANDTHS;
}

// The pairs of words behind a cell, or undefined if the page does not hold them.
function wordsOfCell(data, speaker, hearer) {
  return data.cells[`${speaker},${hearer}`]?.map((pair) => {
    const [concept, speakerForm, hearerForm, alignment, distance, weight] = data.pairs.map((column) => column[pair]);
    return { concept, speakerForm, hearerForm, columns: columnsOf(alignment), distance, weight };
  });
}

// An alignment's columns, each as [speaker's segment, hearer's segment]. A dash is a gap.
function columnsOf(alignment) {
  if (!alignment) return [];
  const [upper, lower] = alignment.split("\n").map((row) => row.split("\t"));
  return upper.map((segment, i) => [segment || "–", lower[i] || "–"]);
}

// The colour of a mean, looked up in the ramp that colours.py made.
function colourOf(data, mean) {
  const { ramp, noData } = data.colours;
  if (mean === null) return noData;
  const [lowest, highest] = data.range;
  const share = (mean - lowest) / (highest - lowest || 1);
  return ramp[Math.round(Math.min(Math.max(share, 0), 1) * (ramp.length - 1))];
}
