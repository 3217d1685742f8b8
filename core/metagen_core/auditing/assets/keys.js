// Reviewing by single keys. The current line of the table is the one that has the focus.

/** @import { Row } from "./data.js" */
import { find, findAll, focusAtTheTop } from "./elements.js";
import { fieldsToReview } from "./judging.js";
import { rowOfLine } from "./row.js";

/** Selects the lines that can be reviewed, which those of private documents cannot. */
const REVIEWABLE_LINE = "#table tbody tr[tabindex]";
const CHOICE_KEY = /^[y1-9]$/;

/**
 * Acts on a key that is pressed anywhere in the report.
 * @param {KeyboardEvent} event
 */
export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const line = currentLine();
  const isInABox = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (isInABox) {
    if (line) onKeyInABox(event, line);
    return;
  }
  if (event.key === "j") step(1);
  else if (event.key === "k") step(-1);
  else if (line && event.key === "e") startTyping(line);
  else if (line && CHOICE_KEY.test(event.key)) pick(line, event.key);
  else return;
  event.preventDefault();
}

/**
 * Leaves a box of a line's editor on Escape or Enter, so that single keys work again.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} line
 */
function onKeyInABox(event, line) {
  const isDone = event.key === "Escape" || event.key === "Enter";
  if (!isDone || event.isComposing) return;
  event.preventDefault();
  line.focus({ preventScroll: true });
}

/**
 * Goes to the next line or the one before. Without a current line, it goes to the first that is in sight.
 * @param {1 | -1} direction
 */
function step(direction) {
  const lines = findAll(REVIEWABLE_LINE, HTMLElement);
  const current = currentLine();
  let next;
  if (current) {
    next = lines[lines.indexOf(current) + direction] ?? turnThePage(direction);
  } else {
    next = lines.find((line) => line.getBoundingClientRect().top >= 0) ?? lines.at(-1);
  }
  if (next) focusAtTheTop(next);
}

/**
 * Shows the next page of the table or the one before, if there is one, and returns its nearest line.
 * @param {1 | -1} direction
 */
function turnThePage(direction) {
  const pager = find(`[data-step="${direction}"]`, HTMLButtonElement);
  if (pager.ariaDisabled === "true") return undefined;
  pager.click();
  const lines = findAll(REVIEWABLE_LINE, HTMLElement);
  return direction > 0 ? lines.at(0) : lines.at(-1);
}

/**
 * Makes the choice that a key stands for, and moves on once nothing in the line awaits review.
 * @param {HTMLElement} line
 * @param {string} key
 */
function pick(line, key) {
  const { group } = openField(line);
  const choice = group.querySelector(`[data-key="${key}"]`);
  if (!(choice instanceof HTMLElement)) return;
  choice.click();
  if (!fieldsToReview(rowShownBy(line)).length) step(1);
}

/**
 * Puts the caret at the end of the box. An empty one first gets the present value.
 * @param {HTMLElement} line
 */
function startTyping(line) {
  const { field, group } = openField(line);
  const box = find("textarea", HTMLTextAreaElement, group);
  if (!box.value) box.value = rowShownBy(line).after[field];
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
}

/**
 * Opens the editor of the field that a key acts on: the first that awaits review, or else the description.
 * @param {HTMLElement} line
 */
function openField(line) {
  const editor = find("details.editor", HTMLDetailsElement, line);
  editor.open = true;
  editor.dispatchEvent(new Event("toggle")); // That makes its parts. The browser's own event would come too late.
  const field = fieldsToReview(rowShownBy(line)).at(0) ?? "description";
  const group = find(`[data-corrects="${field}"]`, HTMLElement, editor);
  const fold = group.closest("details");
  if (fold) fold.open = true;
  return { field, group };
}

function currentLine() {
  const line = document.activeElement?.closest(REVIEWABLE_LINE);
  return line instanceof HTMLElement ? line : undefined;
}

/** @param {HTMLElement} line A reviewable one, which always has a row. */
function rowShownBy(line) {
  return /** @type {Row} */ (rowOfLine.get(line));
}
