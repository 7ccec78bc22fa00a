"use strict";

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const runs = JSON.parse(byId("recorded").textContent); // as page.py's Run
const STATUS = {
  identical: "same bits",
  close: "close",
  different: "different",
  partly: "the elements written agree",
  unknown: "no counterpart to compare",
  harmless: "not the same here, but the results agree",
  sign: "the same up to sign, as allowed",
};

let run = runs[0];
let byLine = new Map(); // its steps
let line = null; // the selected element, which is remembered while the panel is closed
let isOpen = false;
let own = []; // its steps
let step = null; // the one that is shown, if the line ran in this pass
let pass = {}; // the reader's place: a number for each function's calls and each loop

const sideOf = (element) => (element.closest(".m") ? "m" : "py");
const differs = (step) => step.values.some((value) => value.status === "different");
const numbers = (passes) => passes.map((p) => p.number).join(".");
const keyOf = (step) => `${numbers(step.passes)} ${step.is_loop_end}`;
const isSame = (a, b) => a.counter === b.counter && a.number === b.number;
const isRed = () => line.classList.contains("first-difference");
const placeOf = (passes) => Object.fromEntries(passes.map((p) => [p.counter, p.number]));

// Negative for a step before the reader's pass, 0 within it, and positive after it.
function order(step) {
  const other = step.passes.find((p) => p.number !== (pass[p.counter] ?? p.number));
  return other ? other.number - pass[other.counter] : 0;
}

// What a loop leaves belongs to none of its passes, so it is the last resort.
function inPass(steps) {
  const inLoop = steps.filter((s) => !s.is_loop_end);
  return (inLoop.length ? inLoop : steps).find((s) => order(s) === 0);
}

// The calls and loops around a line, numbered as the reader has them.
function passesAround(steps, shown = null) {
  const around = shown ?? steps.find((s) => !s.is_loop_end) ?? steps[0];
  const known = (around?.passes ?? []).filter((p) => p.counter in pass);
  return known.map((p) => ({ ...p, number: pass[p.counter] }));
}

// Choosing

// One line of the port may do the work of several in the .m.
function oneForEachPass(steps) {
  const merged = new Map();
  for (const s of steps) {
    const joined = (key) => [key, [...(merged.get(keyOf(s))?.[key] ?? []), ...s[key]]];
    merged.set(keyOf(s), { ...s, ...Object.fromEntries(["lines", "values", "calls"].map(joined)) });
  }
  return [...merged.values()];
}

function setLine(element) {
  line = byId(element.dataset.statement);
  own = oneForEachPass(byLine.get(line.id) ?? []);
  isOpen = true;
}

// The reader's place takes in the calls that were made in this pass, and the pass that made this
// call. So going into a function, or back out of it, stays in the same call.
function enter() {
  const isBeside = (s) => isSame(s.passes[0], step.passes[0]) && keyOf(s) === keyOf(step);
  const callers = [];
  for (let s = callerOf(step); s && !callers.includes(s); s = callerOf(s)) callers.push(s);
  const nearby = run.steps.filter(isBeside).flatMap((s) => s.calls);
  const certain = [...callers.flatMap((s) => s.passes), ...step.calls, ...step.passes];
  pass = { ...placeOf(nearby), ...pass, ...placeOf(certain) };
}

function callerOf({ passes: [call] }) {
  return run.steps.find((s) => s.calls.some((made) => isSame(made, call)));
}

// Stay in the same pass, so that reading down the page follows it.
function select(element) {
  setLine(element);
  const wrong = isRed() && inPass(own.filter(differs));
  step = wrong || inPass(own);
  if (step) enter();
  show();
}

function neighbour(by) {
  if (step) return own[own.indexOf(step) + by];
  return by > 0 ? own.find((s) => order(s) > 0) : own.findLast((s) => order(s) < 0);
}

function iterate(by) {
  const next = neighbour(by);
  if (!next) return;
  step = next;
  pass = {};
  enter();
  show();
}

function move(by) {
  const lines = all(`.${line ? sideOf(line) : "m"} .line`);
  if (by < 0) lines.reverse();
  const isAhead = (l) => by < 0 || l.getBoundingClientRect().top >= 0;
  const rest = line ? lines.slice(lines.indexOf(line) + 1) : lines.filter(isAhead);
  const next = rest.find((l) => l.classList.contains("has-values")) ?? line;
  if (next) select(next);
}

function changeColumn(side) {
  if (sideOf(line) === side) return;
  const twin = (step ?? own[0])?.lines.map(byId).find((l) => l && sideOf(l) === side);
  const other = twin ?? line.closest(".row").querySelector(`.${side} .line`);
  if (!other) return;
  setLine(other);
  step = step && own.find((s) => keyOf(s) === keyOf(step));
  if (step) show();
  else select(other);
}

function dismiss() {
  isOpen = false;
  show();
}

function setRun(name) {
  run = runs.find((r) => r.name === name) ?? runs[0];
  byId("lost").hidden = !name || run?.name === name;
  const number = (byId("run").selectedIndex = runs.indexOf(run));
  for (const element of all("[data-call]")) element.hidden = element.dataset.call !== `${number}`;
  byLine = new Map();
  for (const s of run?.steps ?? []) {
    for (const id of s.lines) (byLine.get(id) ?? byLine.set(id, []).get(id)).push(s);
  }
  const wrong = run?.first_difference ?? [];
  for (const element of all(".line")) {
    element.classList.toggle("has-values", byLine.has(element.id));
    element.classList.toggle("first-difference", wrong.includes(element.id));
  }
  byId("to-difference").parentElement.hidden = wrong.length === 0;
  byId("to-difference").hash = (wrong[0] ?? "") + callInLink();
  pass = {};
  fitMatrices(".call:not([hidden])");
}

// Showing

function show() {
  const chosen = isOpen ? [line.id, ...((step ?? own[0])?.lines ?? [])] : [];
  for (const element of all(".line")) {
    element.classList.toggle("selected", chosen.includes(element.dataset.statement));
  }
  showFrame();
  history.replaceState(null, "", link());
  if (!isOpen) return;
  const name = line.firstElementChild.getAttribute("aria-label");
  byId("where").textContent = [name, when()].filter(Boolean).join(": ");
  byId("count").textContent = `${step ? own.indexOf(step) + 1 : "–"} of ${own.length}`;
  byId("back").setAttribute("aria-disabled", !neighbour(-1));
  byId("forward").setAttribute("aria-disabled", !neighbour(1));
  // The red line may be where the fault lies, and not where it shows.
  const fault = isRed() && run.fault && !own.some(differs) ? [card(run.fault)] : [];
  const values = step ? step.values.map(card) : fault.length ? [] : [whyNoValues()];
  byId("values").replaceChildren(...fault, ...values, ...waysIn(), ...helperNotes());
  // The same line keeps its scroll, so that one value can be watched from pass to pass.
  if (byId("values").dataset.of !== line.id) byId("values").scrollTop = 0;
  byId("values").dataset.of = line.id;
  fitMatrices("#values");
  reveal();
}

function showFrame() {
  byId("hint").hidden = isOpen || byLine.size === 0;
  byId("panel").hidden = !isOpen;
  byId("inspector").hidden = !(isOpen || byLine.size || all(".remark:not([hidden])").length);
}

// A link to each call that the line made, if that is on the page.
function waysIn() {
  return (step?.calls ?? []).flatMap((call) => {
    const inner = run.steps.filter((s) => isSame(s.passes[0], call)).map((s) => s.lines[0]);
    const first = all(".line").find((element) => inner.includes(element.id));
    if (!first) return [];
    const anchor = document.createElement("a");
    anchor.textContent = `Go into this call, at line ${first.firstElementChild.textContent}`;
    anchor.href = linkTo(first.id, [call]);
    return [anchor];
  });
}

function helperNotes() {
  const names = [...line.closest(".row").querySelectorAll("abbr")].map((abbr) => abbr.title);
  const notes = all("main .helper").filter((note) => names.includes(note.dataset.helper));
  return notes.map((note) => note.cloneNode(true));
}

// As MATLAB does, print the columns that do not fit below the others, so that no number is cut.
function fitMatrices(within) {
  for (const pre of all(`${within} .matrix pre`)) {
    pre.textContent = pre.dataset.whole ??= pre.textContent;
    const [size, ...rows] = pre.textContent.split("\n");
    if (!/^\d+(×\d+)+$/.test(size)) continue;
    const cells = [...rows[0].matchAll(/\S+/g)];
    const ends = [0, ...cells.map((cell) => cell.index + cell[0].length + 2)];
    const count = ends.length - 1 - rows[0].endsWith("…");
    for (let most = count - 1; most > 0 && pre.scrollWidth > pre.clientWidth; most--) {
      const lines = [size];
      for (let at = 0; at < count; at += most) {
        const stop = Math.min(at + most, count);
        lines.push(stop - at > 1 ? `columns ${at + 1} to ${stop}` : `column ${stop}`);
        const cut = (row) => row.slice(ends[at], stop < count ? ends[stop] : undefined).trimEnd();
        lines.push(...rows.map(cut).filter(Boolean));
      }
      pre.textContent = lines.join("\n");
    }
  }
}

function when() {
  const isCalledAgain = (counter) =>
    run.steps.some(({ passes: [call] }) => call.counter === counter && call.number > 1);
  const told = passesAround(own, step).filter((p) => p.loop || isCalledAgain(p.counter));
  const words = told.map((p) => (p.loop ? `pass ${p.number} of ${p.loop}` : `call ${p.number}`));
  if (step?.is_loop_end) words.push("when the loop ends");
  return words.join(", ");
}

function whyNoValues() {
  if (own.length === 0) return "No values were recorded here.";
  const isPastTheEnd = own.some((s) => s.is_last_kept && order(s) < 0);
  if (isPastTheEnd) return "This pass is not on the page.";
  if (own.some((s) => s.is_inferred)) return "Nothing shows that this line ran in this pass.";
  return "This line did not run in this pass.";
}

function card(value) {
  const element = byId("value").content.firstElementChild.cloneNode(true);
  for (const key of ["name", "detail", "octave", "python"]) {
    element.querySelector(`.${key}`).textContent = value[key];
  }
  element.querySelector(".status").textContent = STATUS[value.status] ?? "";
  element.querySelector(".status").className += ` ${value.status}`;
  element.classList.toggle("matrix", value.is_matrix);
  const figure = element.querySelector("figure");
  if (value.drawing) {
    figure.classList.toggle("map", value.drawing.is_map);
    figure.querySelector("img").addEventListener("load", reveal); // the panel then grows
    figure.querySelector("img").src = value.drawing.source;
    figure.querySelector("figcaption").textContent = value.drawing.caption;
  } else {
    figure.remove();
  }
  return element;
}

// Scroll clear of the heading and the panel: the row with its note, or at least the statement and
// its twin, or at least the statement.
function reveal() {
  const heading = line.closest(".code").querySelector(".heading");
  const ceiling = byId("runs").offsetHeight + heading.offsetHeight + 4;
  const floor = byId("inspector").getBoundingClientRect().top - 4;
  const statement = all(`[data-statement="${line.id}"]`);
  for (const elements of [[line.closest(".row")], all(".selected"), statement]) {
    const boxes = () => elements.map((element) => element.getBoundingClientRect());
    scrollBy(0, Math.max(0, ...boxes().map((box) => box.bottom - floor)));
    scrollBy(0, Math.min(0, ...boxes().map((box) => box.top - ceiling)));
  }
}

// Links: #m17&pass=2.1&call=demo-3 is line 17 in call 2 of its function and iteration 1 of its
// loop, within the recorded call demo-3

function callInLink() {
  return run?.name ? `&call=${encodeURIComponent(run.name)}` : "";
}

function linkTo(id, passes) {
  return `#${id}${passes.length ? `&pass=${numbers(passes)}` : ""}${callInLink()}`;
}

function link() {
  if (!isOpen) return callInLink() ? `#${callInLink()}` : location.pathname;
  const isPlain = own.length === 1 && step;
  return linkTo(line.id, isPlain ? [] : passesAround(own, step));
}

function followLink() {
  const [id, ...rest] = location.hash.slice(1).split("&");
  const given = new URLSearchParams(rest.join("&"));
  setRun(given.get("call"));
  const element = id && byId(id);
  if (!element || !element.classList.contains("line")) return dismiss();
  setLine(element);
  const wanted = (given.get("pass") ?? "").split(".").map(Number).filter((n) => n > 0);
  const named = own.filter((s) => numbers(s.passes) === wanted.join("."));
  step = named.find((s) => !s.is_loop_end) ?? named[0];
  const around = (step ?? own[0])?.passes.slice(0, wanted.length) ?? [];
  pass = placeOf(around.map((p, i) => ({ ...p, number: wanted[i] })));
  if (!step) return select(element);
  enter();
  show();
}

// Events

const buttons = {
  up: () => move(-1),
  down: () => move(1),
  back: () => iterate(-1),
  forward: () => iterate(1),
  dismiss,
};
const keysAlways = { j: buttons.down, k: buttons.up };
// Until a line is selected, the arrows scroll as usual.
const keysWhenOpen = {
  ArrowUp: buttons.up,
  ArrowDown: buttons.down,
  ArrowLeft: buttons.back,
  ArrowRight: buttons.forward,
  Escape: dismiss,
  h: () => changeColumn("m"),
  l: () => changeColumn("py"),
};

// The list of calls needs ↑ and ↓ for itself, and so do values that overflow their panel.
function needsKey(element, key) {
  const overflows = element.id === "values" && element.scrollHeight > element.clientHeight;
  return (overflows || element.id === "run") && ["ArrowUp", "ArrowDown"].includes(key);
}

async function copy(button) {
  const code = button.closest(".paste").querySelector("pre");
  try {
    // In a console, only a blank line ends the function.
    await navigator.clipboard.writeText(`${code.textContent}\n\n`);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code);
    button.textContent = "Selected: now copy it";
  }
}

let pressed = null; // where the pointer last went down

for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
document.addEventListener("keydown", (event) => {
  const action = keysAlways[event.key] ?? (isOpen && keysWhenOpen[event.key]);
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!action || isModified || needsKey(event.target, event.key)) return;
  event.preventDefault();
  action();
});
document.addEventListener("click", (event) => {
  const anchor = event.target.closest("a[data-line]");
  const element = anchor ? byId(anchor.dataset.line) : event.target.closest(".line");
  const moved = pressed ? Math.hypot(event.pageX - pressed.pageX, event.pageY - pressed.pageY) : 0;
  const isPlainClick = moved <= 4 && event.detail < 2 && !event.shiftKey;
  const isSelecting = !isPlainClick && !getSelection().isCollapsed;
  if (!element || (isSelecting && !anchor) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  getSelection().removeAllRanges(); // which a click outside any text leaves in place
  select(element);
});
// A line's link gets the reader's pass just before it can be copied, or opened in another tab.
for (const type of ["pointerover", "pointerdown", "contextmenu"]) {
  document.addEventListener(type, (event) => {
    const anchor = event.target.closest?.("a[data-line]");
    const steps = anchor && (byLine.get(byId(anchor.dataset.line).dataset.statement) ?? []);
    if (anchor) anchor.href = linkTo(anchor.dataset.line, passesAround(steps));
  });
}
// A drag selects text only in the column where it began.
document.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  pressed = { pageX: event.pageX, pageY: event.pageY };
  const column = event.target.closest(".side");
  document.body.dataset.column = column ? sideOf(column) : "";
});
byId("run").addEventListener("change", (event) => {
  setRun(event.target.value);
  if (isOpen) select(line);
  else show();
});
// At once, since a key may be pressed before the browser tells of the new address.
byId("to-difference").addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  history.pushState(null, "", event.currentTarget.hash);
  followLink();
});
for (const button of all(".copy")) {
  button.hidden = false;
  button.addEventListener("click", () => copy(button));
}
window.addEventListener("hashchange", followLink);
window.addEventListener("resize", () => fitMatrices(":is(#values, .call:not([hidden]))"));

byId("runs").hidden = runs.length < 2;
followLink();
// The browser makes its own jump to a linked line once the page has loaded.
window.addEventListener("load", () => isOpen && reveal());
