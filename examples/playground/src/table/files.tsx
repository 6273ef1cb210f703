// A saved play as a file, which `kostky play` opens too.
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { attempt } from "../attempt.js";
import { Button } from "../form/controls.js";
import { say } from "../words.js";
import { begin } from "./fight.js";

export function SaveButton({ saved }: { saved: string }): VNode {
  const save = (): void => {
    const href = URL.createObjectURL(new Blob([saved], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: `kostky-${new Date().toLocaleDateString("sv")}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return <Button onPress={save}>{say("saveFile")}</Button>;
}

export function OpenButton({ onOpen }: { onOpen(saved: string): void }): VNode {
  const [error, setError] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  const open = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (!file) return;
    const text = await file.text();
    const { result, problem } = attempt(() => begin(text));
    // Or picking the same file again would do nothing.
    input.value = "";
    setError(problem && `${file.name}: ${problem.message}`);
    if (result) onOpen(result.saved);
  };
  return (
    <>
      <Button onPress={() => picker.current?.click()}>{say("openFile")}</Button>
      <input type="file" accept=".json,application/json" hidden ref={picker} onChange={(event) => void open(event.currentTarget)} />
      {error && <p class="error" role="alert">{error}</p>}
    </>
  );
}
