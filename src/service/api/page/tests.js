// @ts-check
// What broke, since when, and why.

import { byId, call, chip, counted, fileOf, fill, make, reportOf, shape, sign, when } from "./common.js";

/** So many of the broken tests show their pictures unasked. */
const MAX_OPENED = 2;

/** @type {any[]} */
let tests = [];
/** What the reader has opened or closed, which outlasts a redrawing. @type {Map<string, boolean>} */
const opened = new Map();

/** @type {(test: any) => string} */
const keyOf = (test) => JSON.stringify([test.plan, test.id]);

/** @type {(caption: string, kind: string, test: string, picture: any) => HTMLElement} */
function figure(caption, kind, test, { run, file, size: [width, height], boxes }) {
  const marks = boxes.map((/** @type {number[]} */ [x, y, w, h]) => shape("rect", { x: x - 6, y: y - 6, width: w + 12, height: h + 12, rx: 4 }));
  const picture = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": caption }, shape("image", { href: fileOf(run, file), width, height }), ...marks);
  return make("figure", { className: kind }, make("a", { href: reportOf(run, test), target: "_blank" }, picture), make("figcaption", {}, caption));
}

/** @type {(test: any, place: HTMLElement) => Promise<void>} */
async function showComparison(test, place) {
  const query = new URLSearchParams({ plan: test.plan, test: test.id });
  const { last_good: good, first_bad: bad } = await call("GET", `/api/history/comparison?${query}`);
  place.replaceChildren(
    ...(good ? [figure(`✓ Last good: ${when(test.last_passed.time)}`, "good", test.id, good)] : []),
    ...(bad ? [figure(`✗ First bad: ${when(test.since.time)}`, "bad", test.id, bad)] : []),
  );
}

/** @type {(test: any) => string} */
function sinceWhen({ verdict, since, last_passed: passed }) {
  return `${verdict === "failed" ? "failing" : "no verdict"} since ${when(since.time)}${passed ? "" : ", with no pass on record"}`;
}

/** @type {(entry: {test: any, isOpen: boolean}) => HTMLElement} */
function draw({ test, isOpen }) {
  const marks = test.results.map((/** @type {any} */ { run, time, verdict }) =>
    make("a", { className: verdict, href: reportOf(run, test.id), target: "_blank", title: `${verdict}, ${when(time)}` }, sign(verdict)));
  const title = make("div", { className: "grow" }, make("b", {}, test.id), test.name !== test.id && ` ${test.name}`,
    make("small", {}, test.since && make("span", { className: `since ${test.verdict}` }, sinceWhen(test)), test.since && " · ", test.plan));
  const summary = make("summary", { className: "row" }, chip(test.verdict), title, test.flaky && chip("error", "flaky"), make("span", { className: "marks" }, ...marks));
  const comparison = make("div", { className: "comparison" });
  const report = make("a", { href: reportOf(test.results.at(-1).run, test.id), target: "_blank" }, "Open its last report");
  const detail = make("div", { className: "detail" }, make("p", {}, test.reason && `${test.reason} · `, report), comparison);
  const details = /** @type {HTMLDetailsElement} */ (make("details", { open: opened.get(keyOf(test)) ?? isOpen }, summary, detail));
  summary.onclick = () => opened.set(keyOf(test), !details.open);
  details.ontoggle = () => {
    if (details.open && test.since && !comparison.firstChild) showComparison(test, comparison).catch((error) => (comparison.textContent = error.message));
  };
  return details;
}

function showVerdict() {
  /** @type {(verdict: string) => number} */
  const count = (verdict) => tests.filter((test) => test.verdict === verdict).length;
  const [failed, errors, passed] = ["failed", "error", "passed"].map(count);
  const parts = [[failed, "failed", "failing"], [errors, "error", "with no verdict"], [passed, "passed", "passing"]].filter(([number]) => number);
  const spans = parts.flatMap(([number, kind, words], index) => [index ? ", " : "", make("span", { className: kind }, `${number} ${words}`)]);
  byId("verdict").replaceChildren(tests.length ? `${counted(tests.length, "test")}${parts.length ? ": " : ""}` : "No test has run yet.", ...spans);
}

/** @type {(all?: any[]) => void} */
export function showTests(all = tests) {
  tests = all;
  showVerdict();
  const words = byId("test-filter").value.toLowerCase().split(/\s+/);
  const needsAttention = (/** @type {any} */ test) => test.since || test.flaky;
  const wantsAll = byId("which").value === "all" || !tests.some(needsAttention);
  const shown = tests.filter((test) => (wantsAll || needsAttention(test)) && words.every((word) => `${test.plan} ${test.id} ${test.name}`.toLowerCase().includes(word)));
  byId("which").hidden = !tests.some(needsAttention);
  byId("tests").dataset.empty = tests.length ? "No test fits the filter." : "Start a plan to see its tests here.";
  fill("tests", shown.map((test, index) => ({ test, isOpen: Boolean(test.since) && index < MAX_OPENED })), draw);
}

byId("which").onchange = byId("test-filter").oninput = () => showTests();
