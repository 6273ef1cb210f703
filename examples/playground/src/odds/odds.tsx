// The panel that shows the odds.
import type { Odds } from "kostky/slim";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, Fold } from "../form/controls.js";
import { decimal, percent } from "../format.js";
import type { Answer } from "../jobs.js";
import type { Work } from "../link.js";
import { Problem, Warnings } from "../problems.js";
import { labelOf, say } from "../words.js";
import { work, writeAddress } from "../work.js";
import { ChanceRow, Histogram, type Series, Swatch } from "./charts.js";
import { Tiles } from "./story.js";
import { Verdict } from "./verdict.js";

interface Version {
  name: string;
  odds: Odds;
}

export function needsDice(odds: Odds): boolean {
  return Object.keys(odds.measures).length > 0;
}

function versionsOf(odds: Odds): Version[] {
  const others = [...(odds.compared ? [odds.compared] : []), ...(odds.versions ?? [])];
  const all = [{ name: others[0]?.labels[0] ?? "", odds }, ...others.map(({ labels, odds }) => ({ name: labels[1], odds }))];
  return all.map(({ name, odds }) => ({ name: name && String(odds.values.expression ?? name), odds }));
}

function methodOf(odds: Odds): string {
  const trials = versionsOf(odds).find((version) => version.odds.trials)?.odds.trials;
  return !needsDice(odds) ? say("noDice") : trials ? say("simulated", decimal(trials)) : say("exact");
}

export function OddsPanel({ result, problem, isBusy }: Answer<Odds> & { isBusy: boolean }): VNode {
  const showField = (): void => document.querySelector<HTMLElement>("#scenario [aria-invalid=true]")?.focus();
  return (
    <section id="odds-panel" class="panel" tabIndex={-1} aria-labelledby="odds-title">
      <div class="bar">
        <h2 id="odds-title">{say("odds")}</h2>
        <p id="status" class="soft" role="status">{isBusy ? say("busy") : result && methodOf(result)}</p>
        <Share />
      </div>
      <div id="odds" aria-busy={isBusy}>
        {problem && <div><Problem problem={problem} within={work.value.draft} />{problem.path && <Button onPress={showField}>{say("showField")}</Button>}</div>}
        {result && <Results odds={result} versions={versionsOf(result)} />}
      </div>
    </section>
  );
}

/** The link is shown as well, since a browser may refuse the clipboard. */
function Share(): VNode {
  const [shared, setShared] = useState<{ of: Work; link: string; isCopied: boolean }>();
  const share = (): void => {
    writeAddress();
    const [of, link] = [work.value, location.href];
    setShared({ of, link, isCopied: false });
    navigator.clipboard?.writeText(link).then(() => setShared({ of, link, isCopied: true }), () => undefined);
  };
  return (
    <>
      <Button onPress={share}>{say("share")}</Button>
      {shared?.of === work.value && <label id="shared" role="status">{say(shared.isCopied ? "copied" : "copyThis")}<input readOnly value={shared.link} onFocus={(event) => event.currentTarget.select()} /></label>}
    </>
  );
}

function Results({ odds, versions }: { odds: Odds; versions: Version[] }): VNode {
  const measures = Object.entries(odds.measures).map(([key, { label }]) => ({
    key,
    title: label,
    yes_no: versions.every(({ odds: { measures } }) => measures[key]?.yes_no !== false),
    series: versions.flatMap(({ name, odds: { measures } }): Series[] => (measures[key] ? [{ name, measure: measures[key] }] : [])),
  }));
  const chances = <table class="chances"><tbody>{measures.filter(({ yes_no }) => yes_no).map((it) => <ChanceRow {...it} />)}</tbody></table>;
  const histograms = <div class="histograms">{measures.filter(({ yes_no }) => !yes_no).map((it) => <Histogram {...it} />)}</div>;
  const valueOf = (key: string): VNode[] =>
    versions.map(({ name, odds: { values } }, index) => {
      const value = values[key] ?? "–";
      return <span>{name && <Swatch index={index} name={name} />}{typeof value === "number" ? decimal(value) : labelOf(work.value.draft.kind, String(value))}</span>;
    });
  const working = versions.filter((version) => version.odds.working.length > 0);
  return (
    <>
      <Warnings warnings={odds.warnings} within={work.value.draft} />
      {versions.map((version) => <Verdict {...version} />)}
      {versions.map(({ name, odds: { given } }) => typeof given === "number" && <p class="given">{name && `${name}: `}{say("holds", percent(given))}</p>)}
      {versions.length > 1 && <p class="key">{versions.map(({ name }, index) => <span><Swatch index={index} />{name}</span>)}</p>}
      <Tiles kind={odds.kind} tiles={Object.keys(odds.values).filter((key) => key !== "expression").map((key) => [key, valueOf(key)])} />
      {/* Kostky lists first what matters most, such as who wins a fight. */}
      {odds.day ? <Fold title={say("more")} isWanted={Boolean(odds.questions)}>{chances}{histograms}</Fold> : measures[0]?.yes_no ? [chances, histograms] : [histograms, chances]}
      {odds.assumed.map((text) => <p class="soft">{text}</p>)}
      {working.length > 0 && (
        <Fold title={say("working")} isWanted={!needsDice(odds)}>
          {working.map(({ name, odds }) => <>{name && <h3>{name}</h3>}{odds.working.map((line) => <p>{line}</p>)}</>)}
        </Fold>
      )}
    </>
  );
}
