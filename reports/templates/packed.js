"use strict";

// Builds an element. Text is always set as text, so no name or form can become markup.
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

async function unpack(script) {
  const text = atob(script.textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

// The data of one measure, as drill_down.py packs it.
async function readRun(run) {
  const figures = new Int32Array(await (await unpack(run.querySelector(".cell-data"))).arrayBuffer());
  const data = await (await unpack(run.querySelector(".word-data"))).json();
  const size = data.lects.length;
  data.cell = (speaker, hearer) => {
    const at = (square) => figures[(square * size + speaker) * size + hearer];
    const [mean, low, high] = [0, 1, 2].map((square) => (at(square) === -(2 ** 31) ? null : at(square) / 1000));
    return { mean, low, high, words: at(3), concepts: at(4) };
  };
  return data;
}

const fixed = (value) => value.toFixed(3).replace("-", "−");

function lectChooser(data, label, chosen) {
  const order = [...data.lects.keys()].sort((a, b) => data.lects[a].localeCompare(data.lects[b]));
  const select = make("select", {}, ...order.map((lect) => make("option", { value: lect }, data.lects[lect])));
  select.value = chosen;
  return [select, make("label", {}, label + " ", select)];
}
