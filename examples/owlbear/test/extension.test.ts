import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { choose, inEachBrowser, press, textOf } from "../../playground/test/browser.js";
import { unpack } from "../src/packing.js";

const { action } = JSON.parse(readFileSync("dist/manifest.json", "utf8"));
const token = (id, name, x, sheet) => ({ id, name, type: "IMAGE", visible: true, createdUserId: name === "Ann" ? "player" : "master", text: { plainText: "" }, position: { x, y: 0 }, metadata: { "kostky/nwod": sheet } });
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
    await master.locator("#prompt input").fill("set Ann damage.lethal=3");
    await press(master, "OK");
    await textOf(player, "#board", /4\/7/);
    await textOf(master, "#chances", /Ann wins[^]*%/);

    await press(master, "End the fight");
    await press(master, "Keep the wounds");
    await textOf(player, "main", /no fight/);
    assert.equal(await page.evaluate("host.items[0].metadata['kostky/nwod'].damage.lethal"), 3);

    // Another scene has other tokens, and its own scale.
    await page.evaluate("host.turnTo()");
    await textOf(master, "main", /Open a scene/);
    await page.evaluate((items) => (Object.assign(host, { selection: ["u1", "u2"], scale: { multiplier: 2, unit: "m" } }), host.turnTo(items)), [token("u1", "Ann", 0), token("u2", "Thug", 600)]);
    await press(master, "New World of Darkness");
    await press(master, "Start the fight");
    await textOf(player, "#board", /Ann\s+4\/7.*ammo[^]*\[0, 0\]/s);
    await textOf(player, "#board", /Thug\s+7\/7[^]*\[8, 0\]/);
  });

  test("a player sees no hidden token, and answers only for his own", async () => {
    const items = [token("t1", "Ann", 0), token("t2", "Thug", 0), { ...token("t3", "Lurker", 0), visible: false }];
    const { page, join } = await openRoom({ items, isReady: false });
    const [master, player] = [await join(), await join()];
    await textOf(master, "main", /Open a scene/);
    await page.evaluate((items) => host.turnTo(items), items);
    for (const words of ["Dračí doupě k6", "Start the fight"]) await press(master, words);
    await press(player, "wound Thug");
    await textOf(player, "#prompt h2", /Thug/);
    assert.equal(await player.$("#options, #table input"), null);
    await textOf(master, "#prompt h2", /Thug/);
    await press(master, "All the rest by their tactics");
    await textOf(master, "#log", /Lurker/);
    assert.doesNotMatch(await textOf(player, "main", /somebody/), /Lurker/i);
    await page.evaluate(() => host.tell("OBR_SCENE_ITEMS_EVENT_CHANGE", { items: host.items.map((it) => ({ ...it, visible: true })) }));
    await textOf(player, "#board", /Lurker/);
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
