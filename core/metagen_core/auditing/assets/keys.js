// Reviewing by single keys. The current row is the one that has the focus.

const lines = () => [...document.querySelectorAll("#table tbody tr[tabindex]")];
const currentLine = () => document.activeElement.closest("#table tbody tr[tabindex]");

function focusLine(line) {
  line?.focus({ preventScroll: true });
  line?.scrollIntoView({ block: "start" });
}

/** Goes to the next row or the one before, and on to the next page of the table where there is none. */
function step(direction) {
  const shown = lines();
  const current = currentLine();
  if (!current) return focusLine(shown.find((line) => line.getBoundingClientRect().top >= 0) ?? shown.at(-1));
  const next = shown[shown.indexOf(current) + direction];
  if (next) return focusLine(next);
  const pager = document.querySelector(`[data-step="${direction}"]`);
  if (pager.ariaDisabled === "true") return;
  pager.click();
  focusLine(lines().at(direction > 0 ? 0 : -1));
}

/** The editor of the field that a key acts on: the first that awaits review, or else the description. */
function fieldIn(line) {
  const editor = line.querySelector("details.editor");
  editor.open = true;
  editor.dispatchEvent(new Event("toggle"));
  const [field = "description"] = toReview(rowOfLine.get(line));
  const group = editor.querySelector(`[data-corrects="${field}"]`);
  group.closest("details").open = true;
  return group;
}

/** Makes a choice, and moves on once nothing in the row awaits review. */
function pick(line, key) {
  const choice = fieldIn(line).querySelector(`[data-key="${key}"]`);
  if (!choice) return;
  choice.click();
  if (!toReview(rowOfLine.get(line)).length) step(1);
}

function edit(line) {
  const group = fieldIn(line);
  const box = group.querySelector("textarea");
  box.value ||= rowOfLine.get(line).after[group.dataset.corrects];
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
}

function onKeyInABox(event, line) {
  const isDone = event.key === "Escape" || event.key === "Enter";
  if (!line || !isDone || event.isComposing) return;
  event.preventDefault();
  line.focus({ preventScroll: true });
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const line = currentLine();
  if (event.target.matches("input, textarea, select")) return onKeyInABox(event, line);
  if (event.key === "j") step(1);
  else if (event.key === "k") step(-1);
  else if (line && event.key === "e") edit(line);
  else if (line && /^[y1-9]$/.test(event.key)) pick(line, event.key);
  else return;
  event.preventDefault();
});
