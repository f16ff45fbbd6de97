// Starts the exported page, whose map stands in the file itself.
import { keepInAddress } from "./address.js";
import { createApp } from "./app.js";

const app = createApp(JSON.parse(document.getElementById("map-data").textContent));
document.body.append(app.node);
keepInAddress(app);
