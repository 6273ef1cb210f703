import { App, isAtTable } from "./app.js";
import { mount } from "./mount.js";
import { followAddress } from "./work.js";

await mount(() => {
  followAddress();
  addEventListener("hashchange", followAddress);
  addEventListener("popstate", () => (isAtTable.value = history.state === "table"));
  return <App />;
});
