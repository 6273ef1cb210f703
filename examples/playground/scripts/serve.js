// Serves dist to this computer only: on PORT, or else on a free port from 8000 up.
import { context } from "esbuild";

const wanted = process.env.PORT ? { port: Number(process.env.PORT) } : {};
const server = await context({});
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", ...wanted });
console.log(`The page is at http://127.0.0.1:${port}/`);
