// @ts-check
// Holding the bench, and sending it steps one after the other.

import { byId, call, complain, onStatus, say, toml } from "./common.js";
import * as recorder from "./recorder.js";

const MAX_WAITING_STEPS = 32;
const KEYS = {
  Enter: "enter", Escape: "escape", Tab: "tab", Backspace: "backspace", Delete: "delete", Insert: "insert", Home: "home", End: "end",
  PageUp: "page_up", PageDown: "page_down", ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", " ": "space", "+": "plus",
};

let session = "";
/** It is kept until the service has confirmed its end, or its lease would hold up runs with nobody to end it. */
let isGivingBack = false;
/** A status that was asked for before the lease began does not have it. */
let heldSince = 0;
/** @type {any[]} */
const waiting = [];

export const hasControl = () => Boolean(session) && !isGivingBack;
/** A bench with one display needs no name for it. */
export const display = () => (byId("display").hidden ? undefined : byId("display").value);

function showControl() {
  const label = isGivingBack ? "Giving back…" : session ? "Give back" : "Take control";
  Object.assign(byId("control"), { textContent: label, ariaPressed: String(Boolean(session)), disabled: isGivingBack });
  byId("hint").textContent = hasControl()
    ? "Click to tap, hold to press, drag to drag. Keys and the wheel go to the device; Shift+Escape leaves the picture. With Shift, click or draw a box to get a check."
    : "Click a label, or draw a box, to get a locator or a check.";
  byId("ask").hidden = !hasControl();
  byId("frame").classList.toggle("touch", hasControl());
}

function forgetSession() {
  [session, isGivingBack, waiting.length] = ["", false, 0];
  showControl();
}

async function giveBack() {
  isGivingBack = true;
  showControl();
  await call("DELETE", `/api/sessions/${session}`).then(forgetSession, (error) => error.status && forgetSession());
}

async function takeControl() {
  byId("control").disabled = true;
  try {
    session = (await call("POST", "/api/sessions", { holder: "the page", ttl: "5m" })).id;
    heldSince = performance.now();
    byId("answer").hidden = true;
  } finally {
    showControl();
  }
}

async function sendWaiting() {
  for (let step; (step = waiting[0]); waiting.shift()) {
    say("working", toml(step));
    const route = recorder.isRecording() ? "record" : "steps";
    const answer = await call("POST", `/api/sessions/${session}/${route}`, { ...step, display: display() }).catch(complain);
    if (route === "record" && answer?.value) recorder.add(answer.value.step, answer.value.proposals);
    if (answer) say(answer.unproven ? "unproven" : answer.verdict, answer.reason?.message ?? answer.unproven ?? toml(step));
    // The rest was meant for a screen that has not come.
    if (answer?.verdict !== "passed") waiting.length = 1;
  }
}

/** Joins a step to the one before it while that is still waiting. @type {(step: any) => void} */
export function take(step) {
  const last = waiting.length > 1 ? waiting.at(-1) : {};
  if (step.type && last.type) last.type = (last.type + step.type).replace(/(?<!\$)\$\{$/, () => "$${");
  else if (step.scroll && waiting.at(-1)?.scroll === step.scroll && waiting.length > 1) last.distance += step.distance;
  else if (waiting.length < MAX_WAITING_STEPS && waiting.push(step) === 1) sendWaiting();
}

/** The step for a key of the PC, if the device has such a key. @type {(event: KeyboardEvent) => object | undefined} */
export function stepOfKey(event) {
  const { key, ctrlKey, altKey, shiftKey, metaKey } = event;
  const isCharacter = [...key].length === 1;
  if (isCharacter && !metaKey && (event.getModifierState("AltGraph") || !(ctrlKey || altKey))) return { type: key };
  const name = KEYS[key] ?? (isCharacter || /^F\d+$/.test(key) ? key.toLowerCase() : undefined);
  return name && { key: [ctrlKey && "ctrl", altKey && "alt", shiftKey && "shift", metaKey && "meta", name].filter(Boolean).join("+") };
}

byId("control").onclick = (/** @type {MouseEvent} */ { detail }) => detail > 1 || (session ? giveBack() : takeControl()).catch(complain);
byId("record").onclick = () => (session ? Promise.resolve() : takeControl()).then(recorder.begin, complain);
byId("ask").onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  take({ goal: byId("goal").value });
};

onStatus((status) => {
  if (!status || !session) return;
  // Only steps renew the lease, so a page that is left open does not hold up the night's runs.
  if (!(status.lease && session.startsWith(status.lease.tag))) performance.now() - heldSince > 2000 && forgetSession();
  else if (isGivingBack) giveBack();
});
addEventListener("pagehide", () => session && fetch(`/api/sessions/${session}`, { method: "DELETE", keepalive: true }));
showControl();
