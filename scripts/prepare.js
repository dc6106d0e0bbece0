// npm runs `prepare` after an install and before packing, but also each time that `npx sluice` starts in a checkout.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

/** A build empties `dist` first and writes this file last. */
const isBuilt = existsSync("dist/plant/plant.js");

// The build reports on standard error, because standard output may be the command's JSON.
if (process.env.npm_command !== "exec" || !isBuilt) execSync("npm run build", { stdio: ["ignore", 2, 2] });
