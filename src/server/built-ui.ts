import { fileURLToPath } from "node:url";

/** Where `npm run build` puts the workbench. The same path holds from `src` and from `dist`. */
export const BUILT_UI = fileURLToPath(new URL("../../dist/workbench", import.meta.url));
