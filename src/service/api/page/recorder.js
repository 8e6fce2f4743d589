// @ts-check
// The steps that have been recorded. Nothing becomes a check unless the person chooses it.

import { byId, call, complain, make, onStatus, say, toml } from "./common.js";

const EXTENSIONS = { toml: "toml", csv: "csv", pytest: "py" };
/** A recording outlasts a reload, and the end of the lease. */
const STORE = "benchpilot-recording";

/** Null while nothing is being recorded. @type {{step: object, isProposal?: boolean}[] | null} */
let entries = JSON.parse(sessionStorage.getItem(STORE) ?? "null");

export const isRecording = () => entries !== null;

/** @type {(entry: {step: any, isProposal?: boolean}) => HTMLElement} */
function draw(entry) {
  /** @type {(label: string, change: () => void) => HTMLElement} */
  const button = (label, change) => make("button", { type: "button", onclick: () => (change(), show()) }, label);
  const remove = () => entries?.splice(entries.indexOf(entry), 1);
  const isByPlace = [entry.step.tap, entry.step.long_press, entry.step.drag].some(Array.isArray);
  const remark = entry.isProposal ? "This signal has changed. Is that what should happen?" : isByPlace && "Nothing here has a name, so this holds only at this screen size.";
  const text = make("div", { className: "grow" }, make("code", {}, toml(entry.step)), remark && make("small", {}, remark));
  const buttons = entry.isProposal ? [button("Check it", () => (entry.isProposal = false)), button("Ignore", remove)] : [button("Remove", remove)];
  return make("div", { className: entry.isProposal ? "row proposal" : "row" }, text, ...buttons);
}

function show() {
  sessionStorage.setItem(STORE, JSON.stringify(entries));
  byId("recorder").hidden = !entries;
  byId("record").ariaPressed = String(Boolean(entries));
  byId("recorded").replaceChildren(...(entries ?? []).map(draw));
  byId("recorded").scrollTop = byId("recorded").scrollHeight;
}

export function begin() {
  entries ??= [];
  show();
}

/** @type {(step: object, proposals?: object[]) => void} */
export function add(step, proposals = []) {
  entries?.push({ step }, ...proposals.map((step) => ({ step, isProposal: true })));
  show();
}

async function save() {
  const [id, name, format] = ["test-id", "test-name", "format"].map((field) => byId(field).value);
  const steps = entries?.filter((entry) => !entry.isProposal).map((entry) => entry.step);
  const { text, saved_as: file } = await call("POST", "/api/recordings", { id, name, format, steps });
  if (file) {
    entries = null;
    say("passed", `Saved as ${file}. You can close this page.`);
    return show();
  }
  const stem = format === "pytest" ? `test_${id.toLowerCase().replace(/\W/g, "_")}` : id;
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: `${stem}.${EXTENSIONS[format]}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

byId("recorder").onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  save().catch(complain);
};
byId("discard").onclick = () => {
  entries = null;
  show();
};

onStatus((status) => {
  if (!status?.records_to) return;
  document.body.classList.add("recording-only");
  byId("save").textContent = `Save as ${status.records_to}`;
});
show();
