// Shows the results over the page, under their box. In the browser's top layer, no menu or header can clip them.

const MARGIN = 8;
const LEAST_HEIGHT = 120;
const MOST_HEIGHT_SHARE = 0.8;
const USUAL_WIDTH_IN_EM = 32;

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} input
 */
export function float(panel, input) {
  const { left, bottom, width: inputWidth } = input.getBoundingClientRect();
  const screenWidth = document.documentElement.clientWidth;
  const usualWidth = USUAL_WIDTH_IN_EM * Number.parseFloat(getComputedStyle(panel).fontSize);
  const width = Math.min(Math.max(inputWidth, usualWidth), screenWidth - 2 * MARGIN);
  const room = Math.min(innerHeight - bottom - 2 * MARGIN, MOST_HEIGHT_SHARE * innerHeight);
  // These stand here and not in box.css, of which a site may have its own copy.
  Object.assign(panel.style, {
    position: "fixed",
    inset: "auto",
    top: `${bottom}px`,
    left: `${Math.max(Math.min(left, screenWidth - width - MARGIN), MARGIN)}px`,
    marginInline: "0",
    padding: "0",
  });
  panel.style.setProperty("--width", `${width}px`);
  panel.style.maxWidth = `${width}px`;
  panel.style.setProperty("--room", `${Math.max(room, LEAST_HEIGHT)}px`);
  if (panel.hasAttribute("popover") || !panel.showPopover) return;
  panel.popover = "manual";
  panel.showPopover();
}

/**
 * Puts the panel back into its box, where a screen reader still hears its status.
 * @param {HTMLElement} panel
 */
export function sink(panel) {
  panel.removeAttribute("popover");
  panel.style.cssText = "";
}
