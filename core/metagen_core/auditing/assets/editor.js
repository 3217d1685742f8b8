// The means to correct one document: choices, boxes to type in, and a way back.

/** Open from the start for a weak or suggested description. Its parts are made when it opens. */
function editor(row, onChange) {
  const details = element("details", { className: "editor" }, element("summary", {}, "Correct"));
  const fill = () => details.children.length === 1 && details.append(...editorParts(row, onChange));
  details.addEventListener("toggle", fill);
  details.open = row.weak || row.isSuggested;
  if (details.open) fill();
  return details;
}

function editorParts(row, onChange) {
  const length = element("span", { className: "quiet" });
  const undo = element("button", { type: "button", className: "undo" }, "Undo the choice");
  const replaced = () => replacedTexts(row.path, "description");

  function input(field, tag) {
    const box = element(tag, { name: field, value: correction(row.path, field), ...inItsLanguage(row) });
    box.addEventListener("input", () => {
      correct(row, field, box.value);
      showState();
      onChange();
    });
    return box;
  }

  function showState() {
    const used = width(description.value);
    length.textContent = used ? ` ${used} of ${data.limits.description}` : "";
    length.className = used > data.limits.description ? "weak" : "quiet";
    for (const button of choices) button.ariaPressed = button.value === description.value;
    undo.hidden = !replaced().length;
  }

  function setDescription(text, history) {
    description.value = text;
    correct(row, "description", text, history);
    showState();
    onChange();
  }

  function choice(text, label) {
    const button = element("button", { type: "button", className: "choice", value: text }, label);
    button.addEventListener("click", (event) => {
      const isSecondClick = event.detail > 1; // The first may have moved another choice under the pointer.
      if (description.value !== text && !isSecondClick) setDescription(text, [...replaced(), description.value]);
    });
    return button;
  }

  const description = input("description", "textarea");
  const present = filed(row.path, "description") || row.after.description;
  const others = row.alternatives.map((text) => choice(text, element("span", inItsLanguage(row), text)));
  const choices = present ? [choice(present, "Keep it as it is"), ...others] : others;
  undo.addEventListener("click", () => {
    setDescription(replaced().at(-1), replaced().slice(0, -1));
    description.focus();
  });
  showState();
  const fields = ["Title", "Keywords"].map((name) => element("label", {}, name, input(name.toLowerCase(), "input")));
  return [
    ...choices,
    element("label", {}, "Your description", length, description),
    undo,
    element("p", { className: "quiet opening", ...inItsLanguage(row) }, row.opening),
    element("details", {}, element("summary", {}, "Title and keywords"), ...fields),
  ];
}
