// metagen's site search. Importing this defines <metagen-search>.

import { SearchBox } from "./box.js";

export { results, search } from "./engine.js";

if (!customElements.get("metagen-search")) customElements.define("metagen-search", SearchBox);
