import { App } from "./app.js";
import { loadFights } from "./fights.js";
import { mount } from "./mount.js";
import { followAddress } from "./work.js";

await mount(() => {
  loadFights();
  followAddress();
  addEventListener("popstate", followAddress);
  return <App />;
});
