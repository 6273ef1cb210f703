// The game master's word: a fighter's sheet to change, or a newcomer's to fill in.
import type { ErrorData, Reply, Request } from "kostky/slim";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { freeName, read, type Table, tablesIn, written } from "../../../tabletop/src/tables.js";
import type { Draft } from "../draft.js";
import { FormContext } from "../form/context.js";
import { Button } from "../form/controls.js";
import { Fields } from "../form/fields.js";
import { sideOf } from "../form/references.js";
import { RosterButtons, RosterMenu } from "../form/roster.js";
import { entryOf, schemaOf } from "../form/schema.js";
import { say } from "../words.js";
import type { Send } from "./table.js";

export function SheetDialog({ reply, name, onSend, onClose }: { reply: Reply; name?: string; onSend: Send; onClose(): void }): VNode {
  const fighters = tablesIn(reply.state.fighters);
  const at = name === undefined ? fighters.length : fighters.findIndex((fighter) => fighter.name === name);
  const [path, old, last] = [["fighters", at], fighters[at], fighters.at(-1) ?? {}];
  const newcomer = (sheet: Table): Table => ({ side: sideOf(last), position: last.position, ...sheet, name: freeName(String(sheet.name), fighters.map((it) => it.name)) });
  const [draft, setDraft] = useState<Draft>({ kind: reply.kind, fighters: old ? fighters : [...fighters, newcomer({ name: say("newcomer") })] });
  const [problem, setProblem] = useState<ErrorData>();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);

  const table = entryOf(schemaOf(reply.kind), "fighters");
  const finish = (): void => {
    const sheet = read(draft, path) as Table;
    const changed = Object.keys({ ...old, ...sheet }).filter((field) => JSON.stringify(old?.[field]) !== JSON.stringify(sheet[field]));
    const request = old ? { set: Object.fromEntries(changed.map((field) => [`fighters.${at}.${field}`, sheet[field] ?? null])) } : { join: sheet };
    const refusal = changed.length > 0 ? onSend(request as Request) : undefined;
    if (refusal) setProblem(refusal);
    else onClose();
  };
  return (
    <dialog class="panel" ref={dialog} onClose={onClose} aria-labelledby="sheet-title">
      <h2 id="sheet-title">{name ?? say("reinforce")}</h2>
      <FormContext.Provider value={{ draft, problem, onChange: setDraft }}>
        {!old && <RosterMenu table={table} onPick={(sheet) => setDraft(written(draft, path, newcomer(sheet)))} />}
        <Fields table={table} path={path} />
        <RosterButtons table={table} path={path} />
      </FormContext.Provider>
      {problem && <p class="error" role="alert">{problem.message}</p>}
      <div class="buttons">
        <Button class="primary" onPress={finish}>{say(old ? "change" : "join")}</Button>
        <Button onPress={onClose}>{say("cancel")}</Button>
      </div>
    </dialog>
  );
}
