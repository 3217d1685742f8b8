// The means to correct one field of one document: choices, a box to type in, and a way back.

/** @import { Field, Row } from "./data.js" */
import { correct, correction, replacedTexts } from "./edits.js";
import { element, inItsLanguage } from "./elements.js";

/**
 * @typedef {object} Offer A text that one click makes the correction.
 * @property {string} text
 * @property {Node | string} label
 * @property {string} [key] The key that picks it.
 */

/** @typedef {{text: string, isWarning: boolean}} Remark What stands beside the box about the text in it. */

/**
 * @typedef {object} FieldOptions
 * @property {string} label
 * @property {(text: string) => Remark} remarkOn
 * @property {"textarea" | "input"} [tag] That of the box.
 * @property {Offer[]} [offers]
 * @property {string} [start] What the box holds while there is no correction.
 */

/**
 * Makes the editor of one field. It stores each change at once, and then calls `onChange`.
 * @param {Row} row
 * @param {Field} field
 * @param {FieldOptions} options
 * @param {() => void} onChange
 */
export function fieldEditor(row, field, { label, remarkOn, tag = "textarea", offers = [], start = "" }, onChange) {
  const box = element(tag, { name: field, value: correction(row.path, field) || start, ...inItsLanguage(row) });
  const remark = element("span", {});
  const choices = offers.map(choiceButton);
  const undoButton = element("button", { type: "button", className: "undo" }, "Undo the choice");

  function showState() {
    const { text, isWarning } = remarkOn(box.value.trim());
    remark.textContent = text ? ` ${text}` : "";
    remark.className = isWarning ? "weak" : "quiet";
    const present = correction(row.path, field);
    for (const choice of choices) choice.ariaPressed = String(choice.value === present);
    undoButton.hidden = replacedTexts(row.path, field).length === 0;
  }

  /**
   * @param {string} text
   * @param {string[]} [replaced] The texts that undoing will bring back, if they change.
   */
  function save(text, replaced) {
    correct(row, field, text, replaced);
    showState();
    onChange();
  }

  /** @param {string} text */
  function choose(text) {
    const present = correction(row.path, field);
    if (text === present) return;
    box.value = text || start;
    save(text, [...replacedTexts(row.path, field), present]);
  }

  function undo() {
    const replaced = [...replacedTexts(row.path, field)];
    const text = replaced.pop() ?? "";
    box.value = text || start;
    save(text, replaced);
    box.focus();
  }

  for (const choice of choices) {
    choice.addEventListener("click", (event) => {
      const isSecondClick = event.detail > 1; // The first may have moved another choice under the pointer.
      if (!isSecondClick) choose(choice.value);
    });
  }
  box.addEventListener("input", () => {
    const isUnchanged = box.value === start;
    save(isUnchanged ? "" : box.value);
  });
  undoButton.addEventListener("click", undo);
  showState();

  const group = element("div", { className: "field", role: "group", ariaLabel: `Correct the ${field}` });
  group.dataset.corrects = field;
  group.append(...choices, element("label", {}, label, remark, box), undoButton);
  return group;
}

/** @param {Offer} offer */
function choiceButton({ text, label, key }) {
  const button = element("button", { type: "button", className: "choice", value: text }, label);
  if (key) button.dataset.key = key;
  return button;
}
