// The game master's word: what befalls a fighter and his sheet to change, or a newcomer's to fill in.
import type { ErrorData, Request } from "kostky/slim";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { differences, freeName, read, type Table, tablesIn, written } from "../../../tabletop/src/tables.js";
import { type Draft, gameOf } from "../draft.js";
import { FormContext } from "../form/context.js";
import { Button, Fold } from "../form/controls.js";
import { Fields } from "../form/fields.js";
import { sideOf } from "../form/references.js";
import { RosterButtons, RosterMenu } from "../form/roster.js";
import { entryOf, schemaOf } from "../form/schema.js";
import { Problem } from "../problems.js";
import { say } from "../words.js";
import type { View } from "./fight.js";
import { Rulings } from "./rulings.js";
import type { Send } from "./use-fight.js";

export function SheetDialog({ view, name, onSend, onClose }: { view: View; name?: string; onSend: Send; onClose(): void }): VNode {
  const { kind, state } = view.reply;
  // Only what he changes from this is sent, so what happens elsewhere meanwhile stays.
  const [fighters] = useState(tablesIn(state.fighters));
  const at = name === undefined ? fighters.length : fighters.findIndex((fighter) => fighter.name === name);
  const [path, old, last] = [["fighters", at], fighters[at], fighters.at(-1) ?? {}];
  const newcomer = (sheet: Table): Table => ({ side: sideOf(last), position: last.position, ...sheet, name: freeName(String(sheet.name), fighters.map((it) => it.name)) });
  const [draft, setDraft] = useState<Draft>({ kind, fighters: old ? fighters : [...fighters, newcomer({ name: say("newcomer") })] });
  const [problem, setProblem] = useState<ErrorData>();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);

  const [table, sheet] = [entryOf(schemaOf(kind), "fighters"), read(draft, path) as Table];
  const changes = differences(old, sheet, path);
  const send: Send = async (order) => {
    const refusal = await onSend(order);
    if (!refusal) onClose();
    else if (refusal.message) setProblem(refusal);
    return refusal;
  };
  const finish = (): void => void send((old ? { set: Object.fromEntries(changes.map(([field, value]) => [field.join("."), value ?? null])) } : { join: sheet }) as Request);
  const fields = <Fields table={table} path={path} />;
  return (
    <dialog class="panel" ref={dialog} onClose={onClose} aria-labelledby="sheet-title">
      <div class="bar">
        <h2 id="sheet-title">{name ?? say("reinforce")}</h2>
        <Button onPress={onClose}>{say("cancel")}</Button>
      </div>
      <FormContext.Provider value={{ draft, problem, onChange: setDraft }}>
        {/* A ruling closes the dialog, which would drop what has been typed into the sheet. */}
        {name !== undefined && <fieldset class="bare" disabled={changes.length > 0}><Rulings who={name} initiative={gameOf({ kind }) === "nwod" ? `fighters.${at}.initiative` : undefined} known={view.improvisations} onSend={send} /></fieldset>}
        {!old && <RosterMenu table={table} among={fighters} onPick={(sheet) => setDraft(written(draft, path, newcomer(sheet)))} />}
        {old ? <Fold title={say("sheet")}>{fields}</Fold> : fields}
        {(!old || changes.length === 0) && <RosterButtons table={table} path={path} lasting={view.sheets[at]} />}
      </FormContext.Provider>
      {problem && <Problem problem={problem} within={draft} />}
      {changes.length > 0 && <div class="buttons"><Button class="primary" onPress={finish}>{say(old ? "change" : "join")}</Button></div>}
    </dialog>
  );
}
