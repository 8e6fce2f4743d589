// @ts-check
// The live screen, and what the pointer, the wheel and the keys do on it.

import { byId, complain, fill, make, onStatus, repeat, toml } from "./common.js";
import { display, hasControl, stepOfKey, take } from "./control.js";
import { offer, withdrawOffers } from "./offers.js";

/** @typedef {[number, number]} Point */

const LONG_PRESS_MS = 700;
const MIN_DRAG_PIXELS = 8;
/** On a touchscreen a scroll is a drag, and a shorter one would be a tap. */
const MIN_SCROLL_PIXELS = 40;
const [screen, frame, box] = ["screen", "frame", "box"].map(byId);
let shownTag = "";
/** @type {{at: Point, time: number, isTouch: boolean} | undefined} */
let pressed;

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

/** In the device's pixels. @type {(event: MouseEvent) => Point} */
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
  pressed = { at: pointOf(event), time: event.timeStamp, isTouch: hasControl() && !event.shiftKey };
  box.hidden = true;
  // They are about a screen that the touch may change.
  withdrawOffers();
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
    offer(Math.min(region[2], region[3]) > 2 ? { region } : { point: at }).catch(complain);
  } else if (Math.max(region[2], region[3]) >= MIN_DRAG_PIXELS) {
    take({ drag: at, to, duration: `${Math.max(took, 100)}ms` });
  } else {
    take(took < LONG_PRESS_MS ? { tap: at } : { long_press: at, duration: `${took}ms` });
  }
};

frame.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.key === "Escape" && event.shiftKey) return frame.blur();
  const step = hasControl() && stepOfKey(event);
  if (!step) return;
  event.preventDefault();
  take(step);
};

frame.addEventListener("wheel", (/** @type {WheelEvent} */ event) => {
  if (!hasControl() || event.ctrlKey) return;
  event.preventDefault();
  const { deltaX, deltaY, deltaMode } = event;
  const scroll = Math.abs(deltaY) >= Math.abs(deltaX) ? (deltaY > 0 ? "down" : "up") : deltaX > 0 ? "right" : "left";
  // Some browsers count in lines.
  const distance = Math.round(Math.hypot(deltaX, deltaY) * (deltaMode ? 40 : 1));
  if (distance) take({ scroll, at: pointOf(event), distance: Math.max(distance, MIN_SCROLL_PIXELS) });
}, { passive: false });

onStatus((status) => {
  if (!status) return;
  fill("display", status.displays, ({ name }) => make("option", {}, name));
  byId("display").hidden = status.displays.length < 2;
});

repeat(100, showScreen, (error) => showProblem(error instanceof TypeError ? "The service does not answer." : error.message));
