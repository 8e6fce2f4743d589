// @ts-check
// Lines for a plan about a place on the screen. The service has tried each on that frame.

import { byId, call, fill, make, toml } from "./common.js";
import { display } from "./control.js";
import * as recorder from "./recorder.js";

/** The clipboard's own interface needs HTTPS, which a rack seldom has. @type {(code: HTMLElement) => void} */
function copy(code) {
  getSelection()?.selectAllChildren(code);
  document.execCommand("copy");
}

/** @type {(place: {region?: number[], point?: number[]}) => Promise<void>} */
export async function offer(place) {
  withdrawOffers();
  const { value, reason } = await call("POST", "/api/look", { ...place, display: display() });
  if (reason) throw new Error(reason.message);
  byId("answer").hidden = true;
  const steps = value.offers.map((/** @type {object} */ step) => ({ ...step, display: display() }));
  if (recorder.isRecording()) return offerChecks(steps.filter((/** @type {any} */ step) => step.expect));
  const lines = steps.map((/** @type {object} */ step) => `${toml(step)},`);
  fill("snippets", [...new Set(lines), ...(place.region ? [`region = ${toml(place.region)}`] : [])], (line) => {
    const code = make("code", { className: "grow" }, line);
    return make("div", { className: "row" }, code, make("button", { onclick: () => copy(code) }, "Copy"));
  });
}

export const withdrawOffers = () => fill("snippets", [], () => new Text());

/** @type {(checks: object[]) => void} */
function offerChecks(checks) {
  if (!checks.length) throw new Error("nothing there can be checked for sure; draw a box around it");
  fill("snippets", checks, (step) => {
    const onclick = () => (recorder.add(step), withdrawOffers());
    return make("div", { className: "row proposal" }, make("code", { className: "grow" }, toml(step)), make("button", { onclick }, "Check it"));
  });
}
