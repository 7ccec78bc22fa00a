"use strict";

const byId = (id) => document.getElementById(id);
const steps = JSON.parse(byId("steps").textContent);
const STATUS = {
  identical: "same bits",
  close: "close",
  different: "different",
  partly: "the elements written agree",
  unknown: "no counterpart to compare",
};
let line = null; // the selected element
let own = []; // its steps
let position = 0;

const sideOf = (element) => element.id.replace(/\d+/, "");
const differs = (step) => step.values.some((value) => value.status === "different");

function select(element) {
  const before = own[position];
  line = element && byId(element.dataset.statement);
  own = line ? steps.filter((step) => sideOf(line) + step[sideOf(line)] === line.id) : [];
  // Stay in the same iteration, so that reading down the page follows one pass.
  const inStep = (step) => step.path.every((n, i) => n === (before?.path[i] ?? n));
  const wanted = line?.classList.contains("first-difference") ? differs : inStep;
  position = Math.max(0, own.findIndex(wanted));
  render();
  line?.scrollIntoView({ block: "nearest" });
}

function render() {
  const step = own[position];
  for (const element of document.querySelectorAll(".line")) {
    const chosen = [line?.id, `m${step?.m}`, `py${step?.py}`].includes(element.dataset.statement);
    element.classList.toggle("selected", chosen);
  }
  const name = line?.firstElementChild.getAttribute("aria-label");
  const detail = step ? step.when : "no values were recorded here";
  byId("where").textContent = line ? name + (detail && `: ${detail}`) : "Select a line with a dot.";
  byId("controls").hidden = !line;
  byId("count").textContent = `${step ? position + 1 : 0} of ${own.length}`;
  byId("back").disabled = position === 0;
  byId("forward").disabled = position >= own.length - 1;
  byId("values").replaceChildren(...(step?.values ?? []).map(card));
}

function card(value) {
  const element = byId("value").content.cloneNode(true);
  for (const key of ["name", "detail", "octave", "python"]) {
    element.querySelector(`.${key}`).textContent = value[key];
  }
  element.querySelector(".status").textContent = STATUS[value.status];
  element.querySelector(".status").classList.add(value.status);
  return element;
}

function iterate(by) {
  position = Math.max(0, Math.min(own.length - 1, position + by));
  render();
}

function move(by) {
  const lines = [...document.querySelectorAll(`.${line ? sideOf(line) : "m"} .line`)];
  if (by < 0) lines.reverse();
  const next = lines.slice(lines.indexOf(line) + 1).find((l) => l.classList.contains("has-values"));
  if (next) choose(next);
}

function choose(element) {
  history.replaceState(null, "", element ? `#${element.id}` : location.pathname);
  select(element);
}

const actions = {
  up: () => move(-1),
  down: () => move(1),
  back: () => iterate(-1),
  forward: () => iterate(1),
  dismiss: () => choose(null),
};
const keys = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "back", ArrowRight: "forward", Escape: "dismiss" };

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
document.addEventListener("keydown", (event) => {
  // Until a line is selected, the arrows scroll as usual.
  const name = { j: "down", k: "up" }[event.key] ?? (line && keys[event.key]);
  if (!name || event.altKey || event.ctrlKey || event.metaKey || event.target.id === "values") return;
  event.preventDefault();
  actions[name]();
});
document.querySelector(".code").addEventListener("click", (event) => {
  const element = event.target.closest(".line");
  if (!element || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  choose(element);
});

function followLink() {
  const element = byId(location.hash.slice(1));
  if (element?.classList.contains("line")) select(element);
}
window.addEventListener("hashchange", followLink);
byId("inspector").hidden = false;
followLink();
