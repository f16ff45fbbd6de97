// The slider, which sets how many of the map's topics are shown.
import { el } from "../dom.js";
import { counted } from "../wording.js";

export function createSlider(app) {
  const total = app.map.topics.length;
  const oninput = () => app.update({ shown: Number(input.value) }, input);
  const input = el("input", { type: "range", min: 1, max: total, "aria-label": "Number of topics", oninput });
  const label = el("span", { "aria-hidden": "true" });
  const node = el("div", { class: "slider" }, label, input);
  node.hidden = total < 2;
  const draw = ({ state }) => {
    input.value = state.shown;
    label.textContent = `${state.shown} of ${counted(total, "topic")}`;
    input.setAttribute("aria-valuetext", label.textContent);
  };
  return { node, draw };
}
