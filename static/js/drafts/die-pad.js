// Labels each face of a draft's die pad with its likely result. The server sends the numbers, and a table of results.

import { find, findAll, get, parseHtml } from "../common/dom.js";
import { submittedValues } from "../typing/fields.js";

/**
 * For each roll that a character can make: what they add to the die, and the lowest target allowed.
 * @typedef {Record<string, [bonus: number, lowestTarget: number]>} Rolls
 */

/**
 * @typedef {object} ResultTable
 * @property {number} first The bonus minus the target, for the first row. Each later row is for one more.
 * @property {number[][]} rows For each face, an index into `verdicts`.
 * @property {[cssClass: string, label: string][]} verdicts
 */

/**
 * @param {HTMLFormElement} form
 * @param {import("./offline-sheets.js").DraftInProgress} draft
 * @param {Map<string, string>} sheets The HTML of each character's sheet, by id.
 */
export function labelFaces(form, { action, values, firstRollValues }, sheets) {
  if (!form.dataset.meanings) return;
  const roll = new URLSearchParams(`${firstRollValues ?? values}&${submittedValues(form)}`);

  /** @param {"by" | "target"} role */
  const numbersOf = (role) =>
    find(parseHtml(sheets.get(roll.get(role) ?? "") ?? ""), "[data-rolls]")?.dataset;

  /** @type {Rolls | null} */
  const rolls = JSON.parse(numbersOf("by")?.rolls ?? "null");
  if (!rolls) return;
  const kind = ["skill", "weapon"].find((name) => roll.has(name));
  const [bonus, lowestTarget] = rolls[kind ? `${kind}-${roll.get(kind)}` : action] ?? rolls.skill;
  const target = roll.has("weapon") ? numbersOf("target")?.defence : roll.get("against");
  const lead = bonus + Number(roll.get("dm")) - Math.max(Number(target ?? 0), lowestTarget);

  /** @type {ResultTable} */
  const { first, rows, verdicts } = JSON.parse(form.dataset.meanings);
  const row = rows[Math.max(0, Math.min(lead - first, rows.length - 1))];
  findAll(form, ".face").forEach((face, index) => {
    const [cssClass, label] = verdicts[row[index]];
    face.className = `face ${cssClass}`;
    get(face, "small").textContent = label;
  });
}
