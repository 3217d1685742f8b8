// metagen's site search. Importing this defines <metagen-search>. ../scripts.py joins all the modules into this one.

import { SearchBox } from "./box.js";
import { results, search } from "./engine.js";
import { translateSearchPage } from "./page.js";

export { results, search };

if (!customElements.get("metagen-search")) {
  translateSearchPage();
  customElements.define("metagen-search", SearchBox);
}
