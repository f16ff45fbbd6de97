// What the app takes from the exported page.
export { keepInAddress } from "../../../export/page/scripts/address.js";
export { createApp } from "../../../export/page/scripts/app.js";
export { button, el, icon, inRow, isolate, link, setChildren } from "../../../export/page/scripts/dom.js";
export { DATES } from "../../../export/page/scripts/model/dates.js";
export { readDocument } from "../../../export/page/scripts/model/map.js";
export { arePoints } from "../../../export/page/scripts/model/points.js";
export { partTest } from "../../../export/page/scripts/model/search.js";
export { filtering, NARROW, NO_SELECTION, selecting } from "../../../export/page/scripts/model/state.js";
export { counted, formatted, percent } from "../../../export/page/scripts/wording.js";
export { isolated, settingOf } from "../../../export/page/scripts/writing.js";
