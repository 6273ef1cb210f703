// A saved play as a file, which `kostky play` opens too.
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, Fold } from "../form/controls.js";
import { useHelper } from "../jobs.js";
import { inWords } from "../problems.js";
import { say } from "../words.js";

/** A page cannot tell whether its download was let through, so the text is offered too. */
export function SaveButton({ saved }: { saved: string }): VNode {
  const [isTried, setTried] = useState(false);
  const save = (): void => {
    setTried(true);
    const href = URL.createObjectURL(new Blob([saved], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: `kostky-${new Date().toLocaleDateString("sv")}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return (
    <>
      <Button onPress={save}>{say("saveFile")}</Button>
      {isTried && <Fold title={say("noDownload")}><textarea id="as-text" aria-label={say("noDownload")} readOnly value={saved} onFocus={(event) => event.currentTarget.select()} /></Fold>}
    </>
  );
}

export function OpenButton({ onOpen }: { onOpen(saved: string): void }): VNode {
  const [error, setError] = useState<string>();
  const [picker, helper] = [useRef<HTMLInputElement>(null), useHelper()];
  const open = async (name: string, text: string): Promise<void> => {
    const { result, problem } = await helper.run({ verb: "move", from: text });
    const isAboutAField = problem?.path && problem.path !== "play";
    setError(problem && `${name}: ${isAboutAField || problem.code === "newer-format" ? inWords(problem) : say("notAFight")}`);
    if (result) onOpen(result.saved);
  };
  const pick = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (file) await open(file.name, await file.text());
    // Or picking the same file again would do nothing.
    input.value = "";
  };
  return (
    <>
      <Button onPress={() => picker.current?.click()}>{say("openFile")}</Button>
      <input type="file" accept=".json,application/json" hidden ref={picker} onChange={(event) => void pick(event.currentTarget)} />
      <Fold title={say("paste")}><textarea id="pasted" aria-label={say("paste")} onInput={(event) => void open(say("pasted"), event.currentTarget.value)} /></Fold>
      {error && <p class="error" role="alert">{error}</p>}
    </>
  );
}
