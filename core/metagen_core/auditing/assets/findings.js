// Lists a document's findings.

/** @import { Finding, Row } from "./data.js" */
import { data } from "./data.js";
import { block, element, foldedAway } from "./elements.js";
import { withCommas } from "./text.js";

const MOST_FINDINGS_IN_SIGHT = 4;

/**
 * Returns the content of a row's cell of findings. On a screen, all but the first few are folded away.
 * @param {Row} row
 * @param {boolean} isPrinted
 * @returns {(Node | string)[]}
 */
export function findingsOf(row, isPrinted) {
  if (!row.findings.length) return ["None"];
  const items = row.findings.map((finding) => findingItem(finding, row, isPrinted));
  if (isPrinted || items.length <= MOST_FINDINGS_IN_SIGHT) return items;
  const inSight = items.slice(0, MOST_FINDINGS_IN_SIGHT);
  const rest = items.slice(MOST_FINDINGS_IN_SIGHT);
  return [...inSight, foldedAway(`${withCommas(rest.length)} more`, rest)];
}

/**
 * Names a finding's rule. The message is left out where `apply` mends it, and for a weak value, which has its editor.
 * @param {Finding} finding
 * @param {Row} row
 * @param {boolean} isPrinted
 */
function findingItem([rule, message, suggestion], row, isPrinted) {
  const isMended = !data.isBuilt && !row.rulesAfter.includes(rule);
  const ruleName = element("b", { className: isMended ? "" : "poor-text" }, rule);
  const item = element("p", {}, ruleName);
  if (isMended) {
    if (!isPrinted) item.append(element("span", { className: "quiet" }, " apply mends it"));
  } else if (!rule.endsWith("-weak")) {
    item.append(` ${message}`);
    if (suggestion && !isPrinted) item.append(block("quiet", `Would write: ${suggestion}`));
  }
  return item;
}
