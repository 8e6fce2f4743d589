// @ts-check
// The status, queue, schedule, history and signals.

import { byId, call, complain, fill, make, repeat } from "./common.js";

const MOST_SIGNAL_ROWS = 200;

/** @type {(time: string) => string} */
const when = (time) => new Date(time).toLocaleString([], { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
/** @type {(run: string) => string} */
const reportOf = (run) => `/api/runs/${encodeURIComponent(run)}/files/report.html`;
/** @type {(kind: string, text?: string, title?: string) => HTMLElement} */
const chip = (kind, text = kind, title = "") => make("span", { className: `chip ${kind}`, title }, text);
/** @type {(title: string | Node, detail: string, ...more: any[]) => HTMLElement} */
const row = (title, detail, ...more) =>
  make("div", { className: "row" }, make("div", { className: "grow" }, title, make("small", {}, detail)), ...more);
/** @type {(label: string, method: string, path: string, body?: object) => HTMLElement} */
const button = (label, method, path, body) => make("button", { onclick: () => call(method, path, body).catch(complain) }, label);

/** @type {(tag: string, attributes: object, ...children: any[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @type {(trend: {test: string, name: string, quantity: string, unit: string, points: any[]}) => HTMLElement} */
function plot({ test, name, quantity, unit, points }) {
  const top = Math.max(...points.map((point) => point.value + point.uncertainty)) * 1.1 || 1;
  /** @type {(index: number) => number} */
  const x = (index) => 44 + (250 * (index + 0.5)) / points.length;
  /** @type {(value: number) => number} */
  const y = (value) => 84 - (78 * Math.max(value, 0)) / top;
  const grid = [0, top / 2, top].flatMap((value) => [
    shape("path", { d: `M44 ${y(value)}H296`, stroke: "var(--line)" }),
    shape("text", { x: 38, y: y(value) + 3, "text-anchor": "end" }, String(Number(value.toPrecision(3)))),
  ]);
  const line = shape("polyline", { points: points.map((point, index) => `${x(index)},${y(point.value)}`).join(" "), fill: "none", stroke: "currentColor" });
  const dots = points.map(({ run, time, value, uncertainty }, index) =>
    shape("a", { href: reportOf(run), target: "_blank" },
      shape("title", {}, `${value} ± ${uncertainty} ${unit}, ${when(time)}`),
      shape("path", { d: `M${x(index)} ${y(value - uncertainty)}V${y(value + uncertainty)}`, stroke: "var(--muted)" }),
      shape("circle", { cx: x(index), cy: y(value), r: 2.5, fill: "currentColor" })));
  const caption = make("figcaption", {}, make("b", {}, `${test}: ${quantity} ${points.at(-1).value} ${unit}`), make("div", { className: "muted" }, name));
  return make("figure", {}, caption, shape("svg", { viewBox: "0 0 300 92", role: "img" }, ...grid, line, ...dots));
}

async function showHistory() {
  const [runs, tests, trends] = await Promise.all(["runs", "history/tests", "history/trends"].map((path) => call("GET", `/api/${path}`)));
  fill("runs", runs, (run) => {
    const title = `${when(run.queued)} · ${run.source}`;
    const hasReport = run.duration_ms !== null;
    return row(hasReport ? make("a", { href: reportOf(run.id), target: "_blank" }, title) : title, run.message, chip(run.verdict, run.state === "finished" ? run.verdict : run.state));
  });
  fill("tests", tests, (test) => {
    const marks = test.results.map((/** @type {any} */ { run, verdict }) => make("a", { className: verdict, href: reportOf(run), target: "_blank", title: `${verdict} in ${run}` }));
    return row(test.id, test.name, test.flaky && chip("error", "flaky"), make("span", { className: "marks" }, ...marks));
  });
  fill("trends", trends, plot);
}

/** @type {(question: {id: number, text: string} | null) => void} */
function showQuestion(question) {
  byId("question").hidden = !question;
  byId("asked").textContent = question?.text;
  byId("question").onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    call("POST", `/api/questions/${question?.id}`, { answer: byId("reply").value }).catch(complain);
    byId("question").reset();
  };
}

let historyOf = -1;

async function showStatus() {
  const status = await call("GET", "/api/status");
  document.title = `${status.running ? "▶ " : ""}${status.bench} · benchpilot`;
  byId("bench").textContent = status.bench;
  byId("headline").textContent = status.headline;
  fill("devices", status.devices, ({ name, problem }) => chip(problem ? "error" : "passed", problem ? `${name} is missing` : name, problem ?? ""));
  const waiting = status.queue.map((/** @type {any} */ run) => ({ run }));
  fill("queue", [status.running ?? [], waiting].flat(), ({ run, test, step }) =>
    row(run.source, step === undefined ? `waiting since ${when(run.queued)}` : `${test}: ${step}`, button("Cancel", "DELETE", `/api/runs/${run.id}`)));
  const entries = status.schedule.map((/** @type {any} */ entry) => [entry.name, entry.when + (entry.next ? `; next ${when(entry.next)}` : "")]);
  fill("schedule", entries, ([name, detail]) => row(name, detail, button("Run now", "POST", "/api/runs", { schedule: name })));
  showQuestion(status.question);
  dispatchEvent(new CustomEvent("status", { detail: status }));
  if (historyOf !== status.runs_ended) await showHistory();
  historyOf = status.runs_ended;
}

async function showSignals() {
  const wanted = byId("filter").value.toLowerCase();
  const signals = (await call("GET", "/api/signals")).filter((/** @type {any} */ { name, message }) => `${message}.${name}`.toLowerCase().includes(wanted));
  const rows = signals.slice(0, MOST_SIGNAL_ROWS).map((/** @type {any} */ signal) => ({ ...signal, age_ms: signal.age_ms > 2000 }));
  fill("signals", rows, ({ bus, message, name, text, ours, age_ms: isOld }) =>
    make("div", { className: "row", title: `${bus}: ${message}, ${ours ? "sent by the bench" : "sent by the device"}${isOld ? ", some time ago" : ""}` },
      make("span", { className: ours ? "ours" : "muted" }, ours ? "→" : "←"), make("span", { className: "grow" }, name), make("code", { className: isOld ? "muted" : "" }, text)));
}

repeat(700, showStatus, () => {
  byId("headline").textContent = "The service does not answer. Trying again…";
  historyOf = -1;
});
repeat(500, showSignals);
