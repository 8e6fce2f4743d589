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

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
export async function call(method, path, body) {
  const signal = AbortSignal.timeout(method === "GET" ? 15_000 : 3_700_000);
  const response = await fetch(path, { method, body: body && JSON.stringify(body), signal });
  if (response.status === 401) location.reload();
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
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

/** @type {(verdict: string, text: string) => void} */
export function say(verdict, text) {
  byId("answer").replaceChildren(make("span", { className: `chip ${verdict}` }, verdict), make("span", { className: "grow" }, text));
  byId("answer").hidden = false;
}

/** @type {(error: Error) => void} */
export const complain = (error) => say("error", error.message);
