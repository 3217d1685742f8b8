// The means to correct one field of one document: choices, a box to type in, and a way back.

const NO_DATE = "none";

/**
 * `offers` are the choices, each a text and its label. `remarkOn` gives a remark on a text, and whether it warns.
 * `start` is what the box holds while there is no correction.
 */
function fieldEditor(row, field, { label, tag = "textarea", offers = [], start = "", remarkOn }, onChange) {
  const box = element(tag, { name: field, value: correction(row.path, field) || start, ...inItsLanguage(row) });
  const remark = element("span", {});
  const undo = element("button", { type: "button", className: "undo" }, "Undo the choice");
  const replaced = () => replacedTexts(row.path, field);

  function showState() {
    const [text, isWarning] = remarkOn(box.value.trim());
    remark.textContent = text && ` ${text}`;
    remark.className = isWarning ? "weak" : "quiet";
    for (const button of choices) button.ariaPressed = button.value === correction(row.path, field);
    undo.hidden = !replaced().length;
  }

  function save(text, history) {
    correct(row, field, text, history);
    showState();
    onChange();
  }

  function choose(text, history) {
    box.value = text || start;
    save(text, history);
  }

  function choice([text, label, key]) {
    const button = element("button", { type: "button", className: "choice", value: text }, label);
    if (key) button.dataset.key = key;
    button.addEventListener("click", (event) => {
      const isSecondClick = event.detail > 1; // The first may have moved another choice under the pointer.
      const present = correction(row.path, field);
      if (present !== text && !isSecondClick) choose(text, [...replaced(), present]);
    });
    return button;
  }

  const choices = offers.map(choice);
  box.addEventListener("input", () => save(box.value === start ? "" : box.value));
  undo.addEventListener("click", () => {
    choose(replaced().at(-1), replaced().slice(0, -1));
    box.focus();
  });
  showState();
  const group = { className: "field", role: "group", ariaLabel: `Correct the ${field}` };
  const made = element("div", group, ...choices, element("label", {}, label, remark, box), undo);
  made.dataset.corrects = field;
  return made;
}
