import { label, measureLabel, type Lang, type Rolled } from "kostky/slim";
import { asText } from "./html.js";
import { say } from "./language.js";

/** The chat card: the story with every die, and then the outcome. A card with a button gets its words as it is drawn. */
export function card(rolled: Rolled, lang: Lang, hasButton: boolean): string {
  const { kind } = rolled;
  const title = String(rolled.values.expression ?? label(kind, kind, { lang }));
  const story = rolled.story.map(({ depth, text }) => `<p class="depth-${depth}">${asText(text)}</p>`);
  const outcome = Object.entries(rolled.measures).map(([name, value]) => {
    const shown = rolled.yes_no.includes(name) ? say(value ? "Yes" : "No") : String(value);
    return `<dt>${asText(measureLabel(kind, name, { lang }))}</dt><dd>${asText(shown)}</dd>`;
  });
  const button = hasButton ? '<button type="button" class="kostky-apply" hidden></button>' : "";
  return `<div class="kostky-card"><h4>${asText(title)}</h4>${story.join("")}<dl>${outcome.join("")}</dl>${button}</div>`;
}
