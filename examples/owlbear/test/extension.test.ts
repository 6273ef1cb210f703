import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { choose, inEachBrowser, press, textOf } from "../../playground/test/browser.js";
import { unpack } from "../src/packing.js";

const { action } = JSON.parse(readFileSync("dist/manifest.json", "utf8"));
const token = (id, name, x, sheet) => ({ id, name, type: "IMAGE", text: { plainText: "" }, position: { x, y: 0 }, metadata: { "kostky/nwod": sheet } });
const ITEMS = [token("t1", "Ann", 0, { firearms: 3, weapon: "pistol" }), token("t2", "Thug", 1500), token("t3", "Thug", 1650), token("t4", "Crate", 9)];

const HOST = { "host.html": '<body><script src="host.js"></script>', "host.js": readFileSync("test/host.js", "utf8") };

inEachBrowser("dist", HOST, (site) => {
  async function openRoom(more = {}) {
    const page = await site.open("host.html");
    await page.evaluate((given) => void Object.assign(host, given), { items: ITEMS, selection: ["t1", "t2", "t3"], ...more });
    const join = async () => {
      const known = page.frames();
      await page.evaluate((popover) => host.open(popover), action.popover);
      return page.waitForFrame((frame) => !known.includes(frame) && frame.url().includes("obrref"));
    };
    return { page, join };
  }

  test("a fight between the selected tokens is shared by the room, and leaves its wounds on them", async () => {
    const { page, join } = await openRoom();
    const master = await join();
    await press(master, "New World of Darkness");
    await choose(master, "fighters.2.side", "Thug");
    await textOf(master, "#lineup", /Ann → move toward Thug/);
    await press(master, "Start the fight");
    await textOf(master, "#board", /Ann[^]*Thug 2|Thug 2[^]*Ann/);
    await page.waitForFunction("host.items[2].metadata['kostky/nwod']");
    const saved = JSON.parse(await unpack(await page.evaluate("host.metadata['kostky/fight']")));
    assert.deepEqual(saved.fighters.map(({ id, position }) => [id, position[0]]), [["t1", 0], ["t2", 15.24], ["t3", 16.76]]);

    const player = await join();
    await player.locator("#prompt input").fill("set Ann damage.lethal=3");
    await press(player, "OK");
    await textOf(master, "#board", /4\/7/);
    await textOf(master, "#chances", /Ann wins[^]*%/);

    await press(master, "End the fight");
    await press(master, "Keep the wounds on the tokens");
    await textOf(player, "main", /Select two or more/);
    assert.deepEqual(await page.evaluate("[host.items[0].metadata['kostky/nwod'].damage.lethal, host.metadata]"), [3, {}]);
    await press(master, "New World of Darkness");
    await press(master, "Start the fight");
    await textOf(player, "#board", /4\/7/);
  });

  test("what stands in the way is named", async () => {
    for (const [more, reason] of [[{ scale: { multiplier: 1, unit: "hex" } }, /unit/], [{ selection: ["t1"] }, /two or more/]]) {
      const frame = await (await openRoom(more)).join();
      await press(frame, "Dračí doupě k6");
      await textOf(frame, "#notice", reason);
    }
    await textOf(await (await openRoom({ metadata: { "kostky/fight": "not a fight!" } })).join(), "#notice", /cannot be read/);
    const full = await (await openRoom({ metadata: { other: "x".repeat(15_900) } })).join();
    await press(full, "Dračí doupě k6");
    await press(full, "Start the fight");
    await textOf(full, "#notice", /did not take/);
  });
});
