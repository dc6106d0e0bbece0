import { fileURLToPath } from "node:url";

/** A path in Sluice's own package. This file lies two folders deep in `src`, in `dist` and in the bundled command. */
export const inPackage = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
