// Starts the report, and connects the controls, the address and the table.

/** @import { View } from "./view.js" */
import { data } from "./data.js";
import { setUpDownload, showDownload, showEditsSetAside } from "./download.js";
import { openStore, pendingEdits, readStore } from "./edits.js";
import { find, findAll, focusAtTheTop } from "./elements.js";
import { isStillWeak } from "./judging.js";
import { onKey } from "./keys.js";
import { isStorageWorking, storageReady } from "./storage.js";
import { drawTable } from "./table.js";
import { withCommas } from "./text.js";
import { addressOf, viewAt } from "./view.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const filterForm = find("#filters", HTMLFormElement);
const filterControls = /** @type {Control[]} */ ([...filterForm.elements]);
let currentView = viewAt(location.hash);

/** Shows the view that the address stands for. */
function followAddress() {
  currentView = viewAt(location.hash);
  for (const control of filterControls) control.value = currentView[control.name];
  drawTable(currentView, showEdits);
  showEdits();
}

/**
 * Changes the view, and goes to its first page unless the change names another.
 * Further typing changes the address in place. Any other step can be taken back.
 * @param {View} change
 * @param {boolean} isTyping
 */
function changeView(change, isTyping = false) {
  const isFurtherTyping = isTyping && currentView.text !== "";
  currentView = { ...currentView, page: "1", ...change };
  if (isFurtherTyping) history.replaceState(null, "", addressOf(currentView));
  else history.pushState(null, "", addressOf(currentView));
  for (const control of filterControls) {
    if (control.value !== currentView[control.name]) control.value = currentView[control.name];
  }
  drawTable(currentView, showEdits);
}

/** Says how far the review has come, and brings the download up to date. */
function showEdits() {
  const corrected = new Set(pendingEdits().map((edit) => edit.path)).size;
  const weak = data.rows.filter(isStillWeak).length;
  let text = `${withCommas(corrected)} corrected here, ${withCommas(weak)} weak to go.`;
  if (corrected && !isStorageWorking()) text += " This browser does not keep them, so download before you leave.";
  find("#edits", HTMLElement).textContent = text;
  showDownload();
  showEditsSetAside(followAddress);
}

/**
 * Brings in the stored edits, and follows those that other tabs make.
 * The table does not wait for them, so that the browser can restore the reader's place.
 */
function loadEdits() {
  openStore();
  if (pendingEdits().length > 0) followAddress();
  else showEdits();
  addEventListener("storage", () => {
    readStore();
    followAddress();
  });
}

function goToTheTable() {
  focusAtTheTop(find("#documents", HTMLElement));
}

function connectFilters() {
  filterForm.addEventListener("input", (event) => {
    const { name, value } = /** @type {Control} */ (event.target);
    changeView({ [name]: value }, name === "text");
  });
  filterForm.addEventListener("submit", (event) => event.preventDefault());
}

/** A click on a column's heading sorts by it, and a second click turns the order round. */
function connectHeadings() {
  for (const button of findAll("[data-sort]", HTMLButtonElement)) {
    const key = button.dataset.sort ?? "";
    button.addEventListener("click", () => {
      const sort = currentView.sort === key ? `-${key}` : key;
      changeView({ sort });
    });
  }
}

function connectPagers() {
  for (const button of findAll("[data-step]", HTMLButtonElement)) {
    button.addEventListener("click", () => {
      if (button.ariaDisabled === "true") return;
      changeView({ page: button.value });
      goToTheTable();
    });
  }
}

/** The figures, the rules and the chart's bars are links to views of the table. */
function connectLinks() {
  for (const link of findAll("a[href^='#']", HTMLAnchorElement)) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      changeView(viewAt(link.hash));
      goToTheTable();
    });
  }
}

function connectBackAndForward() {
  addEventListener("popstate", followAddress);
  addEventListener("pageshow", (event) => {
    if (event.persisted) followAddress();
  });
}

/** A printed report has every row of the view, and its summaries unfolded. */
function connectPrinting() {
  addEventListener("beforeprint", () => {
    for (const details of findAll("details.summary", HTMLDetailsElement)) details.open = true;
    drawTable(currentView, showEdits, true);
  });
  addEventListener("afterprint", () => drawTable(currentView, showEdits));
}

function showLocalTimes() {
  for (const time of findAll("time", HTMLTimeElement)) time.textContent = new Date(time.dateTime).toLocaleString();
}

/** Tells the style sheet the height of the toolbar, so that nothing is scrolled to a place under it. */
function trackToolbarHeight() {
  const toolbar = find(".toolbar", HTMLElement);
  const observer = new ResizeObserver(() => {
    document.documentElement.style.setProperty("--toolbar-height", `${toolbar.offsetHeight}px`);
  });
  observer.observe(toolbar);
}

/** Whether the address of a view was followed. After Back or a reload, the browser restores the place itself. */
function isOpenedAtAView() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return location.hash.length > 1 && arrival?.type === "navigate";
}

setUpDownload();
addEventListener("keydown", onKey);
connectFilters();
connectHeadings();
connectPagers();
connectLinks();
connectBackAndForward();
connectPrinting();
showLocalTimes();
trackToolbarHeight();
followAddress();
if (isOpenedAtAView()) goToTheTable();
storageReady().then(loadEdits);
