// The choices of how a map is built.
import { counted } from "../page.js";
import { checkbox, field, input, select } from "../ui/forms.js";

const NAMES = { builtin: "The documents’ own phrases", wikipedia: "Wikipedia (online, slower)" };

export function knowledgeChoices(about) {
  return about.knowledge.map((name) => [name, NAMES[name] ?? name]);
}

export function buildingFields(about, last = {}) {
  const most = input({ type: "number", name: "topics", min: 1, max: 200, placeholder: "30", value: last.topics });
  const taught = `Use the selector that you taught (${counted(about.choices, "choice")})`;
  return {
    knowledge: field("Name topics from", select("knowledge", knowledgeChoices(about), last.knowledge)),
    further: [field("Most topics", most), about.choices > 0 && checkbox("taught", taught, last.taught)],
  };
}
