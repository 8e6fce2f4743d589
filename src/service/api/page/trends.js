// @ts-check
// Measured values over time.

import { make, reportOf, shape, when } from "./common.js";

/** @type {(trend: {test: string, name: string, quantity: string, unit: string, points: any[]}) => HTMLElement} */
export function plot({ test, name, quantity, unit, points }) {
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
    shape("a", { href: reportOf(run, test), target: "_blank" },
      shape("title", {}, `${value} ± ${uncertainty} ${unit}, ${when(time)}`),
      shape("path", { d: `M${x(index)} ${y(value - uncertainty)}V${y(value + uncertainty)}`, stroke: "var(--muted)" }),
      shape("circle", { cx: x(index), cy: y(value), r: 2.5, fill: "currentColor" })));
  const caption = make("figcaption", {}, make("b", {}, `${test}: ${quantity} ${points.at(-1).value} ${unit}`), make("div", { className: "muted" }, name));
  return make("figure", {}, caption, shape("svg", { viewBox: "0 0 300 92", role: "img" }, ...grid, line, ...dots));
}
