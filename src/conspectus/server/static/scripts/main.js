// Draws the view that the address names. A view is a module in views/ with `show(about, ...ids)`.
import { api } from "./api.js";
import { ignoreHeldKeys } from "./ui/clicks.js";
import { showFailure } from "./ui/frame.js";

const VIEWS = [
  [/^\/$/, "home"],
  [/^\/jobs\/(\w+)$/, "job"],
  [/^\/maps\/(\w+)$/, "map"],
  [/^\/maps\/(\w+)\/teach$/, "teach"],
  [/^\/maps\/(\w+)\/review$/, "reviews"],
  [/^\/reviews\/(\w+)$/, "rate"],
  [/^\/reviews\/(\w+)\/results$/, "results"],
  [/^\/ontologies$/, "ontologies"],
  [/^\/ontologies\/(\w+)$/, "ontology"],
];

async function start() {
  const [pattern, name] = VIEWS.find(([pattern]) => pattern.test(location.pathname)) ?? [];
  if (!name) throw new Error("Conspectus has no page at this address.");
  const [view, about] = await Promise.all([import(`./views/${name}.js`), api.get("/about")]);
  await view.show(about, ...location.pathname.match(pattern).slice(1));
}

// A page that the browser brings back from its memory would show what has since changed.
addEventListener("pageshow", (event) => event.persisted && location.reload());
ignoreHeldKeys();
start().catch(showFailure);
