import { html } from "hono/html";
import { click, fill, type Move } from "../pair.ts";
import type { Html } from "../scene.ts";
import { button, field, heading, note, prose, untrusted } from "./widgets.ts";

export const bubble = (sender: string, text: string): Html =>
  html`<div class="bubble">${note(sender)}${untrusted(prose(text))}</div>`;

export const conversation = (title: string, bubbles: Html[], labels = { field: "Message", send: "Send" }): Html => html`
  <section class="card conversation">
    ${heading(title)}${bubbles}
    <div class="row reply" data-role="form">${field(labels.field)}${button(labels.send, "primary")}</div>
  </section>`;

export const say = (text: string, options: Pick<Move, "on" | "to" | "expect" | "policyVersion">): Move[] => [
  ...fill("Message", text, { on: options.on }),
  click("Send", { ...options, on: undefined }),
];
