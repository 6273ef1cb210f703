import { init } from "kostky/slim";
import { render, type VNode } from "preact";
import { language, say } from "./words.js";

/** Loads the rules, and puts the page in the place of the note that says so. */
export async function mount(page: () => VNode | Promise<VNode>): Promise<void> {
  const note = document.querySelector("#loading");
  language.subscribe((lang) => void (document.documentElement.lang = lang));
  try {
    await init(new URL("kostky.wasm", import.meta.url));
  } catch (error) {
    note?.replaceChildren(say("broken"));
    throw error;
  }
  const drawn = await page();
  note?.remove();
  render(drawn, document.body.appendChild(document.createElement("div")));
}
