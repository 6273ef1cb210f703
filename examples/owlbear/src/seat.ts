// Who looks at the extension, and what the scene lets him see.
import OBR, { type Item } from "@owlbear-rodeo/sdk";
import { computed, signal } from "@preact/signals";
import type { Seat } from "../../playground/src/table/seat.js";
import { report } from "./room.js";

export const isMaster = signal(false);
export const isSceneReady = signal(false);
const items = signal<Item[]>([]);

/** A player sees those whose tokens he sees, and those who have none. He answers for the tokens that he owns. */
export const playersSeat = computed((): Seat => {
  const tokens = new Map(items.value.map((item) => [item.id, item]));
  const isHis = (id?: string | null): boolean => tokens.get(id ?? "")?.createdUserId === OBR.player.id;
  return {
    hidden: ({ state }) => (state.fighters ?? []).filter(({ id }) => id && !tokens.get(id)?.visible && !isHis(id)).map(({ name }) => name ?? ""),
    owns: ({ state, needs }) => isHis(state.fighters?.find(({ name }) => name === needs?.who)?.id),
  };
});

export async function followHost(): Promise<void> {
  const enter = async (isReady: boolean): Promise<void> => {
    isSceneReady.value = false;
    items.value = isReady ? await OBR.scene.items.getItems() : [];
    isSceneReady.value = isReady;
  };
  OBR.player.onChange(({ role }) => (isMaster.value = role === "GM"));
  OBR.scene.onReadyChange((isReady) => void enter(isReady).catch(report));
  OBR.scene.items.onChange((all) => (items.value = all));
  isMaster.value = (await OBR.player.getRole()) === "GM";
  await enter(await OBR.scene.isReady());
}
