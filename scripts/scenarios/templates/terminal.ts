import { html } from "hono/html";
import { fill, type Move, press } from "../pair.ts";
import type { Html } from "../scene.ts";

export const PROMPT = "robin@laptop:~$";

/** A terminal that shows `lines` above a waiting prompt. */
export const terminal = (...lines: string[]): Html => html`
  <section class="terminal" data-role="terminal" data-name="Terminal">
    ${lines.map((line) => html`<div class="line">${line}</div>`)}
    <div class="line"><b>${PROMPT}</b> <span data-value></span><u></u></div>
  </section>`;

export const runCommand = (command: string, options: Pick<Move, "expect" | "to">): Move[] => [
  ...fill("Terminal", command),
  press("Enter", options),
];
