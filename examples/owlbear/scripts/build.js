import { buildSite } from "../../playground/scripts/site.js";

await buildSite();
