import { createRequire } from "node:module";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { inPackage } from "../formats/package-files.ts";

export const IDENTITY = {
  name: "sluice",
  version: String(createRequire(import.meta.url)(inPackage("package.json")).version),
};

/** The SDK always sets a timer. This is the longest that Node accepts. */
export const NO_TIMEOUT = 2 ** 31 - 1;

/** A failure that the agent's model gets to read. */
export const errorResult = (text: string): CallToolResult => ({ isError: true, content: [{ type: "text", text }] });
