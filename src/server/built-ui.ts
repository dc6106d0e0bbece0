import { inPackage } from "../formats/package-files.ts";

/** Where `npm run build` puts the workbench. */
export const BUILT_UI = inPackage("dist/workbench");
