// Tells coming runs from past ones by the reader's own calendar, so that a site that is not rebuilt stays true.
import { all, element } from "./dom.js";

/** @param {HTMLElement} list */
export default function markRuns(list) {
  const runs = [...list.children];
  const coming = runs.filter(isComing);
  for (const run of coming) run.classList.add("coming");
  // Of a run without a date, nobody can say that it is too late.
  for (const link of all("[data-until]:not(.coming) .registration", list)) link.remove();

  const dates = list.closest(".dates");
  if (!dates) return;
  const past = runs.filter((run) => !run.classList.contains("coming"));
  // The home page lists its runs from the earliest, and a course from the latest.
  if (!dates.classList.contains("latest")) coming.reverse();
  dates.replaceChildren(...section(dates.dataset.coming, coming), ...section(dates.dataset.past, past));
  dates.classList.add("decided");
  dates.hidden = dates.children.length === 0;
}

/** @param {HTMLElement} run Its `data-until` is a day, a month or a year, as ISO 8601 writes them. */
function isComing({ dataset: { until } }) {
  if (!until) return false;
  const now = new Date();
  const today = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString();
  return today.slice(0, until.length) <= until;
}

/**
 * @param {string | undefined} heading Without one, the runs are not shown.
 * @param {HTMLElement[]} runs
 * @returns {HTMLElement[]}
 */
function section(heading, runs) {
  if (!heading || runs.length === 0) return [];
  return [element("h2", {}, heading), element("ol", { className: "runs" }, ...runs)];
}
