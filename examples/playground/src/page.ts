// Draws the parts of the page that depend on the language and on the chosen scenario.
import { EXAMPLES, findExample, GAMES, summaryOf, titleOf } from "./catalog.js";
import { byId, el } from "./dom.js";
import type { State } from "./link.js";
import { language, pick, say, type Word } from "./words.js";

export function drawWords(): void {
  document.documentElement.lang = language();
  byId("language").lang = pick(["cs", "en"]);
  for (const element of document.querySelectorAll<HTMLElement>("[data-word]")) {
    element.textContent = say(element.dataset.word as Word);
  }
}

export function drawPicker(state: State): void {
  const chosen = findExample(state.example);
  const groups = Object.entries(GAMES).map(([game, title]) => {
    const examples = EXAMPLES.filter(({ scenario }) => scenario.kind.split(".")[0] === game);
    return el("optgroup", { label: pick(title) }, ...examples.map((example) => el("option", { value: example.name }, titleOf(example))));
  });
  const picker = byId<HTMLSelectElement>("example");
  picker.replaceChildren(...(chosen ? [] : [el("option", { value: "" }, say("own"))]), ...groups);
  picker.value = chosen?.name ?? "";
  byId("summary").textContent = chosen ? summaryOf(chosen) : "";
}

/** The link is shown as well, since a browser may refuse the clipboard. */
export async function shareLink(): Promise<void> {
  const link = el("input", { readonly: "", value: location.href });
  const note = el("span", {}, say("copyThis"));
  byId("shared").replaceChildren(el("label", {}, note, link));
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    note.textContent = say("copied");
  } catch {
    link.focus();
  }
}
