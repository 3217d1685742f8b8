// The means to correct one field of one document: choices, a box to type in, and a way back.

const NO_DATE = "none";

/** `offers` are the choices, each a text and its label. `remarkOn` gives a remark on a text, and whether it warns. */
function fieldEditor(row, field, { label, tag = "input", offers = [], remarkOn = () => ["", false] }, onChange) {
  const box = element(tag, { name: field, value: correction(row.path, field), ...inItsLanguage(row) });
  const remark = element("span", {});
  const undo = element("button", { type: "button", className: "undo" }, "Undo the choice");
  const replaced = () => replacedTexts(row.path, field);

  function showState() {
    const [text, isWarning] = remarkOn(box.value.trim());
    remark.textContent = text && ` ${text}`;
    remark.className = isWarning ? "weak" : "quiet";
    for (const button of choices) button.ariaPressed = button.value === box.value;
    undo.hidden = !replaced().length;
  }

  function save(history) {
    correct(row, field, box.value, history);
    showState();
    onChange();
  }

  function choose(text, history) {
    box.value = text;
    save(history);
  }

  function choice([text, label]) {
    const button = element("button", { type: "button", className: "choice", value: text }, label);
    button.addEventListener("click", (event) => {
      const isSecondClick = event.detail > 1; // The first may have moved another choice under the pointer.
      if (box.value !== text && !isSecondClick) choose(text, [...replaced(), box.value]);
    });
    return button;
  }

  const choices = offers.map(choice);
  box.addEventListener("input", () => save());
  undo.addEventListener("click", () => {
    choose(replaced().at(-1), replaced().slice(0, -1));
    box.focus();
  });
  showState();
  const group = { className: "field", role: "group", ariaLabel: `Correct the ${field}` };
  return element("div", group, ...choices, element("label", {}, label, remark, box), undo);
}
