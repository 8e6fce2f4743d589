// @ts-check
// The pools that this bench serves: their benches and their queues.

import { byId, call, chip, counted, fill, make, repeat, row, when } from "./common.js";

const TONES = { idle: "passed", busy: "working", faulty: "error", lost: "failed" };

/** @type {(pool: {name: string, benches: any[], runs: any[]}) => HTMLElement} */
function card({ name, benches, runs }) {
  byId("queue").dataset.empty = "This bench has no run of its own.";
  const queue = runs.filter((run) => run.jobs_left > 0).map(({ title, queued, tests, jobs_left: left }) =>
    row(title, `${counted(tests, "test")}, queued ${when(queued)}`, chip("working", `${counted(left, "job")} left`)));
  const members = benches.map(({ name, variant, state, detail }) =>
    row(variant ? `${name} (${variant})` : name, detail ?? "", chip(TONES[state], state)));
  return make("section", { className: "card" }, make("h2", {}, `Pool ${name}`), make("div", { className: "list" }, ...members),
    make("h2", {}, "Its queue"), make("div", { className: "list" }, ...(queue.length ? queue : [row("", "Nothing is waiting.")])));
}

// While the server is away, the status names that among the problems.
repeat(2000, async () => fill("pools", await call("GET", "/api/pools"), card), () => fill("pools", [], card));
