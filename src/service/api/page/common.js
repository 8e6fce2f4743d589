// @ts-check
// What the page's parts share. Text from the bench only ever becomes a text node.

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

/** @type {(tag: string, properties?: object, ...children: any[]) => HTMLElement} */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child));
  return element;
}

/** @type {(tag: string, attributes: object, ...children: any[]) => SVGElement} */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const SIGNS = { passed: "✓", failed: "✗", error: "!", skipped: "–" };
/** So that no verdict is told by its colour alone. @type {(verdict: string) => string} */
export const sign = (verdict) => SIGNS[verdict] ?? "";
/** @type {(kind: string, text?: string, title?: string) => HTMLElement} */
export const chip = (kind, text = kind, title = "") => make("span", { className: `chip ${kind}`, title }, `${sign(kind)} ${text}`.trim());
/** @type {(time: string) => string} */
export const when = (time) => new Date(time).toLocaleString([], { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
/** @type {(run: string, file: string) => string} */
export const fileOf = (run, file) => `/api/runs/${encodeURIComponent(run)}/files/${file}`;
/** @type {(run: string, test?: string) => string} */
export const reportOf = (run, test) => fileOf(run, "report.html") + (test ? `#test-${encodeURIComponent(test)}` : "");
/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(title: string | Node, detail: string, ...more: any[]) => HTMLElement} */
export const row = (title, detail, ...more) =>
  make("div", { className: "row" }, make("div", { className: "grow" }, title, make("small", {}, detail)), ...more);

/** An inline table, as a plan has it. @type {(value: any) => string} */
export function toml(value) {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  const pairs = Object.entries(value).filter(([, part]) => part !== undefined);
  return `{ ${pairs.map(([key, part]) => `${key} = ${toml(part)}`).join(", ")} }`;
}

/** Calls `listener` with each status of the service, and with null while it does not answer. @type {(listener: (status: any) => void) => void} */
export const onStatus = (listener) => addEventListener("status", (/** @type {any} */ event) => listener(event.detail));

/** A refusal has the `status` of its answer. @type {(method: string, path: string, body?: object) => Promise<any>} */
export async function call(method, path, body) {
  const signal = AbortSignal.timeout(method === "POST" ? 3_700_000 : 10_000);
  const response = await fetch(path, { method, body: body && JSON.stringify(body), signal });
  if (response.status === 401) location.reload();
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}

/** Calls `work` again and again with a pause between, while the tab is in view.
 * @type {(pause: number, work: () => Promise<unknown>, failed?: (error: Error) => void) => Promise<never>} */
export async function repeat(pause, work, failed = () => {}) {
  for (;;) {
    if (!document.hidden) await work().catch(failed);
    await new Promise((done) => setTimeout(done, pause));
  }
}

const drawn = new Map();

/** Draws a list only when it has changed, so that a click or a selection in it survives.
 * @type {(id: string, items: any[], draw: (item: any) => Node) => void} */
export function fill(id, items, draw) {
  const key = JSON.stringify(items);
  if (drawn.get(id) !== key) byId(id).replaceChildren(...items.map(draw));
  drawn.set(id, key);
}

let isAboutTheMoment = false;

/** Shows what came of something done on the screen. @type {(verdict: string, text: string) => void} */
export function say(verdict, text) {
  byId("answer").replaceChildren(chip(verdict), make("span", { className: "grow" }, text));
  byId("answer").hidden = isAboutTheMoment = false;
}

/** @type {(error: any) => void} */
export function complain(error) {
  say("error", error instanceof TypeError ? "the service does not answer" : error.message);
  isAboutTheMoment = error.status === 409 || error instanceof TypeError;
}

// That the bench is busy, or does not answer, is no longer true once it is idle.
onStatus((status) => {
  if (isAboutTheMoment && status && !status.running && !status.lease && !status.queue.length) byId("answer").hidden = true;
});
