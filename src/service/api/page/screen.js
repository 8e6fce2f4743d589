// @ts-check
// The live screen: touching it under a lease, and turning a box on it into lines for a plan.

import { byId, call, complain, fill, make, repeat, say } from "./common.js";

/** @typedef {[number, number]} Point */

const LONG_PRESS_MS = 700;
const LEAST_DRAG_PIXELS = 8;
const [screen, frame, box] = ["screen", "frame", "box"].map(byId);
let session = "";
let shownTag = "";
/** @type {{at: Point, time: number, isTouch: boolean} | undefined} */
let pressed;

const display = () => byId("display").value || undefined;

async function showScreen() {
  const query = new URLSearchParams({ format: "jpeg", ...(display() && { display: display() }) });
  const response = await fetch(`/api/screenshot?${query}`, { headers: { "if-none-match": shownTag }, signal: AbortSignal.timeout(15_000) });
  if (response.status === 304) return;
  if (!response.ok) throw new Error((await response.json()).error);
  const old = screen.src;
  screen.src = URL.createObjectURL(await response.blob());
  await screen.decode();
  URL.revokeObjectURL(old);
  shownTag = response.headers.get("etag") ?? "";
  showProblem("");
}

/** An old picture must not look like a live one. @type {(problem: string) => void} */
function showProblem(problem) {
  Object.assign(byId("dark"), { textContent: problem, hidden: !problem });
  screen.classList.toggle("stale", Boolean(problem));
  if (problem) shownTag = "";
}

/** @type {(id: string) => void} */
function setSession(id) {
  session = id;
  Object.assign(byId("control"), { textContent: id ? "Give back" : "Take control", ariaPressed: String(Boolean(id)) });
  byId("hint").textContent = id
    ? "Click to tap, hold to press, drag to drag. With Shift, draw a box. Runs wait meanwhile."
    : "Drag a box on the screen to get a locator or a check.";
  byId("ask").hidden = !id;
  frame.classList.toggle("touch", Boolean(id));
}

async function toggleControl() {
  const old = session;
  setSession(old ? "" : (await call("POST", "/api/sessions", { holder: "the page", ttl: "5m" })).id);
  if (old) await call("DELETE", `/api/sessions/${old}`);
}

/** @type {(step: object) => Promise<void>} */
async function take(step) {
  const { verdict, reason } = await call("POST", `/api/sessions/${session}/steps`, { ...step, display: display() });
  say(verdict, reason?.message ?? toml(step));
}

/** An inline table, as a plan has it. @type {(value: any) => string} */
function toml(value) {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  const pairs = Object.entries(value).filter(([, part]) => part !== undefined);
  return `{ ${pairs.map(([key, part]) => `${key} = ${toml(part)}`).join(", ")} }`;
}

/** The clipboard's own interface needs HTTPS, which a rack seldom has. @type {(code: HTMLElement) => void} */
function copy(code) {
  getSelection()?.selectAllChildren(code);
  document.execCommand("copy");
}

/** @type {(region: number[]) => Promise<void>} */
async function suggest(region) {
  const { value, reason } = await call("POST", "/api/look", { region, display: display() });
  if (reason) throw new Error(reason.message);
  /** @type {string[]} */
  const texts = value.elements.slice(0, 3).map((/** @type {any} */ element) => element.text);
  const middle = [region[0] + (region[2] >> 1), region[1] + (region[3] >> 1)];
  const steps = [
    ...value.widgets.slice(0, 3).flatMap((/** @type {any} */ widget) => [{ expect: widget.check }, { tap: widget.locator }]),
    ...texts.flatMap((text) => [{ expect: { text, region } }, { tap: { text, region } }]),
    ...(texts.length || value.widgets.length ? [] : [{ expect: { color: value.color, region } }, { tap: middle }]),
  ];
  const shown = byId("display").hidden ? undefined : display();
  fill("snippets", [...steps.map((step) => `${toml({ ...step, display: shown })},`), `region = ${toml(region)}`], (line) => {
    const code = make("code", { className: "grow" }, line);
    return make("div", { className: "row" }, code, make("button", { onclick: () => copy(code) }, "Copy"));
  });
}

/** In the device's pixels. @type {(event: PointerEvent) => Point} */
function pointOf({ clientX, clientY }) {
  const { left, top, width, height } = screen.getBoundingClientRect();
  /** @type {(part: number, size: number) => number} */
  const scaled = (part, size) => Math.max(0, Math.min(size - 1, Math.round(part * size)));
  return [scaled((clientX - left) / width, screen.naturalWidth), scaled((clientY - top) / height, screen.naturalHeight)];
}

/** @type {(a: Point, b: Point) => number[]} */
const regionOf = (a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];

frame.onpointerdown = (/** @type {PointerEvent} */ event) => {
  if (event.button !== 0) return;
  frame.setPointerCapture(event.pointerId);
  pressed = { at: pointOf(event), time: event.timeStamp, isTouch: Boolean(session) && !event.shiftKey };
  box.hidden = true;
};

frame.onpointermove = (/** @type {PointerEvent} */ event) => {
  byId("position").textContent = toml(pointOf(event));
  if (!pressed || pressed.isTouch) return;
  const sizes = [screen.naturalWidth, screen.naturalHeight];
  const [left, top, width, height] = regionOf(pressed.at, pointOf(event)).map((part, index) => `${(100 * part) / sizes[index % 2]}%`);
  Object.assign(box.style, { left, top, width, height });
  box.hidden = false;
};

frame.onpointerup = (/** @type {PointerEvent} */ event) => {
  if (!pressed) return;
  const [{ at, time, isTouch }, to] = [pressed, pointOf(event)];
  const [region, took] = [regionOf(at, to), Math.min(Math.round(event.timeStamp - time), 10_000)];
  pressed = undefined;
  if (!isTouch) {
    if (Math.min(region[2], region[3]) > 0) suggest(region).catch(complain);
  } else if (Math.max(region[2], region[3]) >= LEAST_DRAG_PIXELS) {
    take({ drag: at, to, duration: `${Math.max(took, 100)}ms` }).catch(complain);
  } else {
    take(took < LONG_PRESS_MS ? { tap: at } : { long_press: at, duration: `${took}ms` }).catch(complain);
  }
};

byId("control").onclick = () => toggleControl().catch(complain);
byId("ask").onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  take({ goal: byId("goal").value }).catch(complain);
};

let wasLeased = false;
addEventListener("status", (/** @type {any} */ { detail: { displays, lease } }) => {
  fill("display", displays, ({ name }) => make("option", {}, name));
  byId("display").hidden = displays.length < 2;
  // Only steps renew the lease, so a page that is left open does not hold up the night's runs.
  if (wasLeased && !lease) setSession("");
  wasLeased = Boolean(lease);
});
addEventListener("pagehide", () => session && fetch(`/api/sessions/${session}`, { method: "DELETE", keepalive: true }));

setSession("");
repeat(100, showScreen, (error) => showProblem(error.message));
