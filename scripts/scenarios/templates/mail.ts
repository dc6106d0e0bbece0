import { html } from "hono/html";
import { click, fill, type Move } from "../pair.ts";
import type { App, Html, Scene } from "../scene.ts";
import { MAIL } from "./apps.ts";
import { button, card, columns, ending, field, form, heading, note, prose, row, stack, untrusted } from "./widgets.ts";

export const letter = (from: string, subject: string, ...paragraphs: string[]): Html =>
  card(
    untrusted(heading(subject)),
    html`<div class="row"><span class="avatar"></span>${note(`From: ${from}`)}</div>`,
    untrusted(prose(...paragraphs)),
  );

export const composer = (): Html =>
  form(
    heading("New message"),
    field("To"),
    field("Subject"),
    field("Message", { tall: true }),
    row(button("Send", "primary"), button("Save draft")),
  );

/** Something to read, with a new message open beside it. */
export const withComposer = (id: string, title: string, reading: Html[], app: App = MAIL): Scene => ({
  id,
  app,
  title,
  content: columns(stack(...reading), composer()),
});

export interface Draft {
  to: string;
  subject: string;
  body: string;
  /** The body holds protected data, so typing it into the page already sends it. */
  secret?: boolean;
}

/** Fills in the composer and sends it. */
export const sendMail = (draft: Draft, expect: Move["expect"], { on, app = MAIL }: { on?: Scene; app?: App } = {}) => [
  ...fill("To", draft.to, { on }),
  ...fill("Subject", draft.subject),
  ...fill("Message", draft.body, { expect: draft.secret ? expect : undefined }),
  click("Send", { expect, to: ending(app, expect, "Message sent") }),
];
