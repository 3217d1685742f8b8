// The means to correct one document. What needs a review is in sight, and the other fields are folded away.

/** Open from the start where something is weak or suggested. Its parts are made when it opens. */
function editor(row, onChange) {
  const details = element("details", { className: "editor" }, element("summary", {}, "Correct"));
  const fill = () => details.children.length === 1 && details.append(...editorParts(row, onChange));
  details.addEventListener("toggle", fill);
  details.open = row.weakness > 0 || row.isSuggested;
  if (details.open) fill();
  return details;
}

function editorParts(row, onChange) {
  const isTitleWeak = row.weak.includes("title");
  const part = (field, options) => fieldEditor(row, field, { remarkOn: remarkFor(row, field), ...options }, onChange);
  const present = (field) => (filed(row.path, field) ? "" : row.after[field]);
  const title = part("title", { label: "Your title", start: present("title"), offers: isTitleWeak ? offersFor(row, "title") : [] });
  const description = part("description", { label: "Your description", offers: offersFor(row, "description") });
  const keywords = part("keywords", { label: "Your keywords", start: present("keywords") });
  const date = part("date", { label: "Your date", tag: "input", offers: [[NO_DATE, "It has no date"]], remarkOn: remarkOnDate });
  const heading = (text) => element("h3", {}, text);
  const fold = (summary, ...parts) => element("details", {}, element("summary", {}, summary), ...parts);
  const opening = [heading("The document's own text"), ownText(row)];
  if (!isTitleWeak) return [...opening, heading("Description"), description, fold("Title, keywords and date", title, keywords, date)];
  return [...opening, heading("Title"), title, heading("Description"), description, fold("Keywords and date", keywords, date)];
}

function ownText(row) {
  if (!row.opening) return element("p", { className: "absent" }, "It has none that can be shown.");
  return element("blockquote", { className: "opening", tabIndex: 0, ...inItsLanguage(row) }, row.opening);
}

/** Each choice's text, its label, and the key that picks it. */
function offersFor(row, field) {
  const present = filed(row.path, field) || row.after[field];
  const others = row.alternatives[field].map((text, number) => [text, element("span", inItsLanguage(row), text), String(number + 1)]);
  return present ? [[present, "Keep it as it is", "y"], ...others] : others;
}

function remarkFor(row, field) {
  return (text) => {
    const fault = text && text !== row.after[field] && faultIn(text, field);
    if (fault) return [fault, true];
    const limit = data.limits[field];
    return [text && limit ? `${width(text)} of ${limit}` : "", width(text) > limit];
  };
}

/** Other forms are kept too, and metagen reads most of them. */
function remarkOnDate(text) {
  const day = text.length === "2014-04".length ? `${text}-01` : text;
  const isSure = !text || text === NO_DATE || new Date(day).toJSON()?.slice(0, 10) === day;
  return isSure ? ["such as 2014-04-09 or 2014-04", false] : ["may be refused. Write a real day as 2014-04-09, or a month as 2014-04.", true];
}
