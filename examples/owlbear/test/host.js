// A stand-in for Owlbear Rodeo: a page that frames the extension, and answers the SDK's messages.
/* global window, document, location, btoa, structuredClone */
window.host = { metadata: {}, items: [], selection: [], scale: { multiplier: 5, unit: "ft" }, frames: [], isReady: true };
const { host } = window;

const ANSWERS = {
  OBR_PLAYER_GET_SELECTION: () => ({ selection: host.selection }),
  OBR_PLAYER_GET_ROLE: (_, source) => ({ role: source === host.frames[0] ? "GM" : "PLAYER" }),
  OBR_PLAYER_SUBSCRIBE: () => undefined,
  OBR_SCENE_IS_READY: () => ({ ready: host.isReady }),
  OBR_SCENE_READY_SUBSCRIBE: () => undefined,
  OBR_SCENE_ITEMS_SUBSCRIBE: () => undefined,
  OBR_SCENE_ITEMS_GET_ALL_ITEMS: () => ({ items: host.items }),
  OBR_SCENE_ITEMS_GET_ITEMS: ({ ids }) => ({ items: host.items.filter(({ id }) => ids.includes(id)) }),
  OBR_SCENE_ITEMS_UPDATE_ITEMS: ({ updates }) => updates.forEach((update) => Object.assign(host.items.find(({ id }) => id === update.id), update)),
  OBR_SCENE_GRID_GET_DPI: () => ({ dpi: 150 }),
  OBR_SCENE_GRID_GET_SCALE: () => ({ raw: "", parsed: { digits: 0, ...host.scale } }),
  OBR_ROOM_GET_METADATA: () => ({ metadata: host.metadata }),
  OBR_ROOM_METADATA_SUBSCRIBE: () => undefined,
  OBR_ROOM_SET_METADATA({ update }) {
    const next = JSON.stringify({ ...host.metadata, ...update });
    if (next.length > 16_000) throw new Error("over the size limit");
    host.metadata = JSON.parse(next);
    host.tell("OBR_ROOM_METADATA_EVENT_CHANGE", { metadata: host.metadata });
  },
};

window.addEventListener("message", ({ source, data: { id, data, nonce } }) => {
  try {
    if (/^OBR_SCENE_(ITEMS_(GET|UPDATE)|GRID)/.test(id) && !host.isReady) throw new Error("no scene");
    source.postMessage({ id: `${id}_RESPONSE${nonce}`, data: structuredClone(ANSWERS[id](data, source)) ?? {} }, "*");
  } catch (error) {
    source.postMessage({ id: `${id}_ERROR${nonce}`, data: { error: String(error) } }, "*");
  }
});

host.tell = (id, data) => host.frames.forEach((frame) => frame.postMessage({ id, data }, "*"));

/** Opens a scene that has these tokens; without any, closes the one that is open. */
host.turnTo = (items) => {
  [host.items, host.isReady] = [items ?? [], items !== undefined];
  host.tell("OBR_SCENE_EVENT_READY_CHANGE", { ready: host.isReady });
};

/** One more user opens the extension. The first is the game master. */
host.open = (popover) => {
  const frame = Object.assign(document.createElement("iframe"), { width: 420, height: 560 });
  frame.src = `${popover}?obrref=${btoa(`${location.origin} room`)}`;
  frame.onload = () => frame.contentWindow.postMessage({ id: "OBR_READY", data: { ref: "ref", userId: frame.contentWindow === host.frames[0] ? "master" : "player" } }, "*");
  host.frames.push(document.body.appendChild(frame).contentWindow);
};
