import type { Progress } from "../models/spec.ts";
import { note } from "./terminal.ts";

/** Prints slow work on standard error: a line for each new stage, and for each tenth of a download. */
export function progressPrinter(): (progress: Progress) => void {
  let last = "";
  return ({ message, fraction }) => {
    const stage = fraction === undefined ? message : `${message.replace(/[\d.,]+/g, "")} ${Math.floor(fraction * 10)}`;
    if (stage !== last) note(fraction === undefined ? message : `${message} (${Math.round(fraction * 100)}%)`);
    last = stage;
  };
}
