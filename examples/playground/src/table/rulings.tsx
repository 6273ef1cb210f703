// What the rulebook does not foresee, as controls.
import type { Improvisations, Request } from "kostky/slim";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, Menu, type Option, TextBox, toNumber } from "../form/controls.js";
import { say } from "../words.js";
import type { Send } from "./use-fight.js";

function asOptions(named: Record<string, string>): Option[] {
  return Object.entries(named).map(([value, text]) => ({ text, value }));
}

interface RulingsProps {
  who: string;
  /** The path of his total of initiative, in a game that has one. */
  initiative?: string;
  known: Improvisations;
  onSend: Send;
}

export function Rulings({ who, initiative, known: { circumstances, damage_types }, onSend }: RulingsProps): VNode {
  const [points, setPoints] = useState("1");
  const [damage_type, setDamageType] = useState<unknown>();
  const [what, setWhat] = useState<unknown>(Object.keys(circumstances)[0]);
  const [amount, setAmount] = useState("");
  const [total, setTotal] = useState("");
  const send = (request: object) => (): void => void onSend(request as Request);
  const wound = { who, points: toNumber(points), damage_type };
  return (
    <div id="rulings">
      <div class="entry short" data-path="points">
        <TextBox title={say("points")} inputMode="numeric" value={points} onText={setPoints} />
        <Menu title={say("damageType")} options={[{ text: "–", value: undefined }, ...asOptions(damage_types)]} value={damage_type} onChange={setDamageType} />
      </div>
      <div class="buttons">
        <Button onPress={send({ hurt: wound })}>{say("hurt")}</Button>
        <Button onPress={send({ heal: wound })}>{say("heal")}</Button>
      </div>
      <div class="entry short" data-path="circumstance">
        <Menu title={say(initiative ? "circumstanceOrWeapon" : "circumstance")} options={asOptions(circumstances)} value={what} onChange={setWhat} />
        <TextBox title={say(initiative && what === "cover" ? "howMuch" : "forRounds")} inputMode="numeric" value={amount} onText={setAmount} />
      </div>
      <div class="buttons">
        <Button onPress={send({ circumstance: { who, what, amount: amount ? toNumber(amount) : undefined } })}>{say("impose")}</Button>
        <Button onPress={send({ circumstance: { who, what, amount: 0 } })}>{say("lift")}</Button>
      </div>
      {initiative && (
        <div class="entry short" data-path="initiative">
          <TextBox title={say("initiative")} inputMode="numeric" value={total} onText={setTotal} />
          <Button disabled={!total} onPress={send({ set: { [initiative]: toNumber(total) } })}>{say("setInitiative")}</Button>
        </div>
      )}
      <div class="buttons">
        <Button onPress={send({ circumstance: { who, what: "surrender" } })}>{say("givesUp")}</Button>
        <Button onPress={send({ remove: who })}>{say("leaves")}</Button>
        <Button onPress={send({ join: { like: who } })}>{say("oneMore")}</Button>
      </div>
    </div>
  );
}

export function FreeRoll({ onSend }: { onSend: Send }): VNode {
  const [dice, setDice] = useState("");
  const usual = say("usualDice");
  return (
    <form id="free-roll" class="entry short" onSubmit={(event) => (event.preventDefault(), void onSend({ roll: dice || usual }))}>
      <TextBox title={say("freeRoll")} placeholder={usual} value={dice} onText={setDice} />
      <button>{say("roll")}</button>
    </form>
  );
}
