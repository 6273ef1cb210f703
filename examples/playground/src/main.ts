// Holds the state, and ties the controls, the workers and the views together.
import { init } from "kostky";
import { draftOf, EXAMPLES, findExample } from "./catalog.js";
import { canCompare, setComparison } from "./compare.js";
import { byId, el } from "./dom.js";
import { buildForm } from "./form.js";
import type { Reply } from "./jobs.js";
import { fromHash, languageIn, type State, toHash } from "./link.js";
import { drawPicker, drawWords, shareLink } from "./page.js";
import { clearProblems, showProblem } from "./problems.js";
import { methodOf, needsDice, oddsView, storyView } from "./results.js";
import { Runner } from "./runner.js";
import { language, say, setLanguage } from "./words.js";

const FIRST_EXAMPLE = "pistol-shot";
const TYPING_PAUSE_MS = 200;

const picker = byId<HTMLSelectElement>("example");
const notation = byId<HTMLInputElement>("notation");
const compare = byId<HTMLInputElement>("compare");
// Two workers, so that a roll neither waits for slow odds nor cancels them.
const oddsRunner = new Runner(showOdds);
const rollRunner = new Runner(showRoll);
let state: State = fromExample(FIRST_EXAMPLE);
let pause: number | undefined;

function fromExample(name: string): State {
  const example = findExample(name);
  const draft: State["draft"] = example ? draftOf(example) : { kind: "notation" };
  setComparison(draft, true);
  return { example: name, draft };
}

function remember(): void {
  history.replaceState(null, "", toHash(state, language()));
}

function draw(): void {
  drawWords();
  drawPicker(state);
  notation.value = String(state.draft.expression ?? "");
  compare.checked = state.draft.compare !== undefined;
  byId("form").replaceChildren(buildForm(state.draft, edited));
  byId("odds").replaceChildren();
  refresh();
  if (state.seed) roll(state.seed);
}

function edited(): void {
  state.seed = undefined;
  setComparison(state.draft, compare.checked);
  refresh();
}

function refresh(): void {
  oddsRunner.cancel();
  rollRunner.cancel();
  byId("shared").replaceChildren();
  byId("compare-row").hidden = !canCompare(state.draft);
  byId("story").replaceChildren();
  byId("status").textContent = say("busy");
  byId("odds").ariaBusy = "true";
  clearTimeout(pause);
  // The address waits too, since browsers limit how often it may change.
  pause = window.setTimeout(() => {
    remember();
    oddsRunner.run({ verb: "odds", draft: state.draft, lang: language() });
  }, TYPING_PAUSE_MS);
}

function showOdds(reply: Reply): void {
  if (reply.type === "simulating") {
    byId("status").textContent = say("simulating");
    return;
  }
  clearProblems(byId("scenario"));
  byId("odds").ariaBusy = "false";
  byId("status").textContent = reply.type === "odds" ? methodOf(reply.odds) : "";
  const rollable = reply.type !== "odds" || needsDice(reply.odds);
  for (const part of document.querySelectorAll<HTMLElement>("#roll-panel, [data-jump=roll-panel]")) part.hidden = !rollable;
  if (reply.type === "odds") byId("odds").replaceChildren(...oddsView(reply.odds));
  else byId("odds").replaceChildren(reply.type === "problem" ? showProblem(byId("scenario"), reply) : failure(reply));
}

function roll(seed?: string): void {
  rollRunner.run({ verb: "roll", draft: state.draft, lang: language(), seed });
}

function showRoll(reply: Reply): void {
  if (reply.type !== "rolled") return byId("story").replaceChildren(failure(reply));
  const isNew = state.seed !== reply.rolled.seed;
  state.seed = reply.rolled.seed ?? undefined;
  remember();
  byId("story").replaceChildren(...storyView(reply.rolled));
  if (!isNew) return;
  byId("shared").replaceChildren();
  // Someone who rolls with Enter is still typing, and should not lose sight of the box.
  if (document.activeElement !== notation) byId("roll-panel").scrollIntoView({ block: "nearest" });
}

function failure(reply: Reply): HTMLElement {
  return el("p", { class: "error" }, reply.type === "problem" ? reply.message : say("broken"));
}

function openLink(): void {
  const linked = fromHash(location.hash);
  setLanguage(languageIn(location.hash) ?? language());
  byId("notice").textContent = linked === "damaged" ? say("badLink") : "";
  state = typeof linked === "object" ? linked : fromExample(FIRST_EXAMPLE);
  draw();
}

function listen(): void {
  addEventListener("hashchange", openLink);
  picker.addEventListener("change", () => {
    byId("notice").textContent = "";
    state = fromExample(picker.value);
    draw();
  });
  notation.addEventListener("input", () => {
    const example = EXAMPLES.find(({ scenario }) => scenario.kind === "notation")?.name ?? "";
    state = { example, draft: { kind: "notation", expression: notation.value } };
    drawPicker(state);
    byId("form").replaceChildren();
    refresh();
  });
  notation.addEventListener("keydown", (event) => event.key === "Enter" && notation.value && roll());
  compare.addEventListener("change", edited);
  byId("roll").addEventListener("click", () => roll());
  byId("share").addEventListener("click", () => {
    remember();
    void shareLink();
  });
  byId("language").addEventListener("click", () => {
    setLanguage(language() === "cs" ? "en" : "cs");
    draw();
  });
  // Buttons and not anchors, since the address's `#` holds the scenario.
  for (const jump of document.querySelectorAll<HTMLElement>("[data-jump]")) {
    jump.addEventListener("click", () => {
      const panel = byId(jump.dataset.jump ?? "");
      panel.focus({ preventScroll: true });
      panel.scrollIntoView();
    });
  }
}

setLanguage(languageIn(location.hash) ?? (/^(cs|sk)\b/.test(navigator.language) ? "cs" : "en"));
drawWords();
try {
  // The page needs kostky too, for the labels.
  await init(new URL("kostky.wasm", import.meta.url));
} catch (error) {
  byId("notice").textContent = say("broken");
  throw error;
}
listen();
openLink();
document.querySelector("main")?.removeAttribute("hidden");
