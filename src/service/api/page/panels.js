// @ts-check
// The status, queue, runs, schedule, plans and signals.

import { byId, call, chip, counted, fill, make, repeat, reportOf, row, when } from "./common.js";
import { showTests } from "./tests.js";
import { plot } from "./trends.js";

const MAX_SIGNAL_ROWS = 200;
const REFUSAL_MS = 8000;
/** Longer than a double click takes. */
const BUTTON_REST_MS = 1000;

let refusalTimer = 0;

/** @type {(error: Error) => void} */
function refuse(error) {
  Object.assign(byId("refusal"), { textContent: error.message, hidden: false });
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => (byId("refusal").hidden = true), REFUSAL_MS);
}

/** @type {(label: string, method: string, path: string, body?: object) => HTMLElement} */
function button(label, method, path, body) {
  /** @type {(event: any) => Promise<void>} */
  async function onclick({ target, detail }) {
    // After the first click of two, another row's button may have moved under the pointer.
    if (detail > 1) return;
    target.disabled = true;
    await call(method, path, body).catch(refuse);
    setTimeout(() => (target.disabled = false), BUTTON_REST_MS);
  }
  return make("button", { onclick }, label);
}

/** @type {(run: {source: string, plans: string[]}) => string} */
const titleOf = ({ source, plans }) => (source.startsWith("schedule:") ? source.slice("schedule:".length) : plans.join(", ") || source);

async function showHistory() {
  const [runs, tests, trends] = await Promise.all(["runs", "history/tests", "history/trends"].map((path) => call("GET", `/api/${path}`)));
  fill("runs", runs, (run) => {
    const title = make("a", { href: reportOf(run.id), target: "_blank" }, titleOf(run));
    const hasEnded = run.state === "finished" || run.verdict === "failed";
    const outcome = hasEnded ? chip(run.verdict) : chip(run.state === "cancelled" ? "skipped" : "error", run.state);
    return row(title, `${when(run.queued)} · ${run.message ?? ""}`, outcome);
  });
  showTests(tests);
  fill("trends", trends, plot);
}

async function showPlans() {
  fill("plans", await call("GET", "/api/plans"), ({ path, tests, problem }) =>
    row(path, problem ?? counted(tests, "test"), button("Run", "POST", "/api/runs", { plans: [path] })));
}

/** @type {(question: {id: number, text: string} | null) => void} */
function showQuestion(question) {
  byId("question").hidden = !question;
  byId("asked").textContent = question?.text;
  byId("question").onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    call("POST", `/api/questions/${question?.id}`, { answer: byId("reply").value }).catch(refuse);
    byId("question").reset();
  };
}

/** @type {(status: any) => void} */
function showQueue({ running, queue, lease }) {
  const waiting = queue.map((/** @type {any} */ run) => ({ run }));
  fill("queue", [lease ? { holder: lease.holder } : [], running ?? [], waiting].flat(), ({ holder, run, test, step }) => {
    if (holder !== undefined) return row(`Leased by ${holder}`, "Runs wait until the lease ends.", button("Release", "DELETE", "/api/sessions"));
    return row(titleOf(run), step === undefined ? `waiting since ${when(run.queued)}` : `${test}: ${step}`, button("Cancel", "DELETE", `/api/runs/${run.id}`));
  });
}

let historyOf = -1;
/** @type {{name: string, problem: string | null}[]} */
let devices = [];

async function showStatus() {
  const status = await call("GET", "/api/status");
  document.body.classList.remove("offline");
  document.title = `${status.running ? "▶ " : ""}${status.bench} · benchpilot`;
  byId("bench").textContent = status.bench;
  byId("headline").textContent = status.headline.replace(`; ${status.problems[0]}`, "");
  devices = status.devices;
  fill("devices", devices, ({ name, problem }) => chip(problem ? "error" : "passed", problem ? `${name} is missing` : name, problem ?? ""));
  fill("problems", [...new Set(status.problems)], (problem) => make("div", { className: "card notice" }, problem));
  showQueue(status);
  const entries = status.schedule.map((/** @type {any} */ entry) => [entry.name, entry.when + (entry.next ? `; next ${when(entry.next)}` : "")]);
  fill("schedule", entries, ([name, detail]) => row(name, detail, button("Run now", "POST", "/api/runs", { schedule: name })));
  showQuestion(status.question);
  dispatchEvent(new CustomEvent("status", { detail: status }));
  if (historyOf !== status.runs_ended) await showHistory();
  historyOf = status.runs_ended;
}

function showOffline() {
  document.body.classList.add("offline");
  byId("headline").textContent = "The service does not answer. Trying again…";
  fill("devices", devices.map(({ name }) => name), (name) => chip("skipped", `${name} is unknown`));
  dispatchEvent(new CustomEvent("status", { detail: null }));
  historyOf = -1;
}

async function showSignals() {
  const wanted = byId("filter").value.toLowerCase();
  const signals = (await call("GET", "/api/signals")).filter((/** @type {any} */ { name, message }) => `${message}.${name}`.toLowerCase().includes(wanted));
  const rows = signals.slice(0, MAX_SIGNAL_ROWS).map((/** @type {any} */ signal) => ({ ...signal, age_ms: signal.age_ms > 2000 }));
  fill("signals", rows, ({ bus, message, name, text, ours, age_ms: isOld }) =>
    make("div", { className: "row", title: `${bus}: ${message}, ${ours ? "sent by the bench" : "sent by the device"}${isOld ? ", some time ago" : ""}` },
      make("span", { className: ours ? "ours" : "muted" }, ours ? "→" : "←"), make("span", { className: "grow" }, name), make("code", { className: isOld ? "muted" : "" }, text)));
}

repeat(700, showStatus, showOffline);
repeat(500, showSignals);
repeat(60_000, showPlans);
