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
  const part = (field, options) => fieldEditor(row, field, options, onChange);
  const title = part("title", { label: "Your title", offers: isTitleWeak ? offersFor(row, "title") : [], remarkOn: lengthOf("title") });
  const description = part("description", {
    label: "Your description",
    tag: "textarea",
    offers: offersFor(row, "description"),
    remarkOn: lengthOf("description"),
  });
  const keywords = part("keywords", { label: "Your keywords" });
  const date = part("date", { label: "Your date", offers: [[NO_DATE, "It has no date"]], remarkOn: remarkOnDate });
  const opening = element("p", { className: "quiet opening", ...inItsLanguage(row) }, row.opening);
  const fold = (summary, ...parts) => element("details", {}, element("summary", {}, summary), ...parts);
  if (!isTitleWeak) return [description, opening, fold("Title, keywords and date", title, keywords, date)];
  const heading = (text) => element("h3", {}, text);
  return [heading("Title"), title, heading("Description"), description, opening, fold("Keywords and date", keywords, date)];
}

function offersFor(row, field) {
  const present = filed(row.path, field) || row.after[field];
  const others = row.alternatives[field].map((text) => [text, element("span", inItsLanguage(row), text)]);
  return present ? [[present, "Keep it as it is"], ...others] : others;
}

const lengthOf = (field) => (text) => [text && `${width(text)} of ${data.limits[field]}`, width(text) > data.limits[field]];

/** Other forms are kept too, and metagen reads most of them. */
function remarkOnDate(text) {
  const day = text.length === "2014-04".length ? `${text}-01` : text;
  const isSure = !text || text === NO_DATE || new Date(day).toJSON()?.slice(0, 10) === day;
  return isSure ? ["such as 2014-04-09 or 2014-04", false] : ["may be refused. Write a real day as 2014-04-09, or a month as 2014-04.", true];
}
