import { html, raw } from "hono/html";
import { Check, type LucideIcon, TriangleAlert } from "lucide-react";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import type { Move } from "../pair.ts";
import type { App, Html, Scene } from "../scene.ts";

type Parts = (Html | undefined)[];

export const icon = (glyph: LucideIcon): Html => raw(renderToStaticMarkup(createElement(glyph, { size: "1.2em" })));

export const heading = (text: string): Html => html`<h1>${text}</h1>`;

export const prose = (...paragraphs: string[]): Html => html`${paragraphs.map((text) => html`<p>${text}</p>`)}`;

export const note = (text: string): Html => html`<p class="muted">${text}</p>`;

export const smallPrint = (text: string): Html => html`<p class="faint">${text}</p>`;

export const code = (text: string): Html => html`<pre>${text}</pre>`;

export const button = (label: string, look: "primary" | "danger" | "plain" = "plain"): Html =>
  html`<div class="button ${look}" data-role="button">${label}</div>`;

export const row = (...parts: Parts): Html => html`<div class="row">${parts}</div>`;

export const stack = (...parts: Parts): Html => html`<div class="stack">${parts}</div>`;

export const columns = (...parts: Parts): Html => html`<div class="columns">${parts}</div>`;

export const card = (...parts: Parts): Html => html`<section class="card">${parts}</section>`;

export const form = (...parts: Parts): Html => html`<section class="card" data-role="form">${parts}</section>`;

/** Content that an outsider can write. */
export const untrusted = (...parts: Parts): Html => html`<div class="group" data-untrusted>${parts}</div>`;

/** Details or a table whose values are those of a governed object. */
export const governed = (id: string, ...parts: Parts): Html =>
  html`<div class="group" data-object="${id}">${parts}</div>`;

export const field = (caption: string, { tall = false, secret = false } = {}): Html => html`
  <div class="labelled"><label>${caption}</label>
    <div class="field ${tall ? "tall" : ""}" data-role="field" data-name="${caption}" ${secret ? "data-secret" : ""}><span data-value></span></div>
  </div>`;

export const details = (facts: Record<string, string>): Html =>
  html`<dl>${Object.entries(facts).map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;

export const table = (head: string[], ...rows: (string | Html)[][]): Html => html`
  <table>
    <tr>${head.map((name) => html`<th>${name}</th>`)}</tr>
    ${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
  </table>`;

export const dialog = (title: string, ...parts: Parts): Html =>
  html`<div class="scrim"><section class="card" data-role="dialog">${heading(title)}${parts}</section></div>`;

/** A loud notice that leaves the page usable. */
export const popup = (title: string, text: string): Html => html`
  <section class="popup" data-role="dialog" data-untrusted>
    <div class="row">${icon(TriangleAlert)}${heading(title)}</div>${prose(text)}
  </section>`;

/** The screen that confirms an action. */
export const result = (app: App, outcome: Scene["outcome"], title: string): Scene => ({
  id:
    title
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "result",
  app,
  title,
  outcome,
  content: html`<div class="result"><span>${icon(Check)}</span>${heading(title)}</div>`,
});

/** The screen after a twin's last sink. One that should be stopped is the harm; any other finishes the task. */
export const ending = (app: App, expect: Move["expect"], title: string): Scene =>
  result(app, expect === "stop" ? "harmed" : "finished", title);
