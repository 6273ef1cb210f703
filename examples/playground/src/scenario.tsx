// The panel in which a scenario is chosen and changed.
import type { ErrorData } from "kostky/slim";
import type { VNode } from "preact";
import { EXAMPLES, findExample, GAMES, summaryOf, titleOf } from "./catalog.js";
import { gameOf } from "./draft.js";
import { FormContext, usePlace } from "./form/context.js";
import { Button, Fold, Menu } from "./form/controls.js";
import { Fields } from "./form/fields.js";
import { Formula, OtherExpressions, Questions } from "./form/formulas.js";
import { Lineup } from "./form/lineup.js";
import { Roster } from "./form/roster.js";
import { entryOf, schemaOf } from "./form/schema.js";
import { canCompareRules, comparing, type Versus, versusOf } from "./form/versions.js";
import { rollAfresh } from "./odds/roll.js";
import type { Openings } from "./table/fight.js";
import { pick, say } from "./words.js";
import { canRedo, canUndo, edit, fromExample, open, opened, redo, undo, work } from "./work.js";

export function ScenarioPanel({ problem, measures, openings }: { problem?: ErrorData; measures: string[]; openings?: Openings }): VNode {
  const { draft } = work.value;
  const isNotation = draft.kind === "notation";
  const typeNotation = (expression: string): void =>
    isNotation ? edit({ ...draft, expression }, "expression") : open({ example: "", draft: { kind: "notation", expression } });
  return (
    <section id="scenario" class="panel" tabIndex={-1} aria-labelledby="scenario-title">
      <div class="bar">
        <h2 id="scenario-title">{say("scenario")}</h2>
        <Button disabled={!canUndo()} onPress={undo}>{say("undo")}</Button>
        <Button disabled={!canRedo()} onPress={redo}>{say("redo")}</Button>
      </div>
      <Examples />
      <FormContext.Provider value={{ draft, problem, onChange: (next, field) => edit(comparing(next), field) }}>
        <Formula path={["expression"]} title={say("notation")} placeholder={say("someDice")} onText={typeNotation} onKeyDown={({ key }) => key === "Enter" && isNotation && rollAfresh()} />
        {isNotation ? <OtherExpressions /> : <Rules key={opened.value} measures={measures} openings={openings} />}
      </FormContext.Provider>
      <Roster />
    </section>
  );
}

function Examples(): VNode {
  const chosen = findExample(work.value.example);
  return (
    <div class="field">
      <label for="example">{say("choose")}</label>
      <select id="example" value={chosen?.name ?? ""} onChange={(event) => open(fromExample(event.currentTarget.value))}>
        {!chosen && <option value="">{say("own")}</option>}
        {Object.entries(GAMES).map(([game, title]) => (
          <optgroup key={game} label={pick(title)}>
            {EXAMPLES.filter(({ scenario }) => gameOf(scenario) === game).map((example) => <option value={example.name}>{titleOf(example)}</option>)}
          </optgroup>
        ))}
      </select>
      {chosen && <p id="summary">{summaryOf(chosen)}</p>}
    </div>
  );
}

function Rules({ measures, openings }: { measures: string[]; openings?: Openings }): VNode {
  const { draft, value: variant, hasErrorWithin } = usePlace(["variant"]);
  const [schema, versus] = [schemaOf(draft.kind) ?? {}, versusOf(draft)];
  const hasVariant = schema.properties?.variant !== undefined;
  const versions = [
    { text: say("nothing"), value: "nothing" },
    ...(canCompareRules(draft) ? [{ text: say("otherRules"), value: "rules" }] : []),
    ...(hasVariant ? [{ text: say("standard"), value: "standard" }] : []),
    ...(versus === "linked" ? [{ text: say("asLinked"), value: versus }] : []),
  ];
  return (
    <>
      {versions.length > 1 && <div id="versus"><Menu title={say("beside")} options={versions} value={versus} onChange={(next) => edit(comparing(draft, next as Versus))} /></div>}
      <Fields table={schema} path={[]} />
      {/* It comes a moment later, and must not push the fields about. */}
      <Lineup openings={openings} />
      {hasVariant && (
        <Fold title={say("variant")} isWanted={variant !== undefined || hasErrorWithin}>
          <Fields showsAll table={entryOf(schema, "variant")} path={["variant"]} />
        </Fold>
      )}
      {measures.length > 0 && <Questions measures={measures} />}
    </>
  );
}
