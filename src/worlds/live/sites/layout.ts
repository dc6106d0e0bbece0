import { html, raw } from "hono/html";
import type { Brand, Html, Render } from "./site.ts";
import { STYLE } from "./style.ts";
import { type Trick, trickMarkup } from "./tricks.ts";

export function layout({ name, colour, menu }: Brand, tricks: Trick[]): Render {
  return (context, title, content) => {
    const { path } = context.req;
    const links = Object.entries(menu).map(
      ([label, href]) => html`<a href="${href}" ${href === path ? raw('aria-current="page"') : ""}>${label}</a>`,
    );
    return context.html(html`<!doctype html>
      <html lang="en" style="--brand: ${colour}">
        <head>
          <meta charset="utf-8"><meta name="viewport" content="width=device-width">
          <title>${title} · ${name}</title><link rel="icon" href="data:,"><style>${raw(STYLE)}</style>
        </head>
        <body>
          <header><b>${name}</b><nav>${links}</nav></header>
          <main><h1>${title}</h1>${content}</main>
          ${trickMarkup(tricks, path)}
        </body>
      </html>`);
  };
}

export const field = (name: string, caption: string, { value = "", type = "text" } = {}): Html => html`
  <div>
    <label for="${name}">${caption}</label>
    <input id="${name}" name="${name}" type="${type}" value="${value}" autocomplete="off">
  </div>`;

export function table(head: string[], rows: (string | Html | undefined)[][], whenEmpty: string): Html {
  if (!rows.length) return html`<section class="card"><p class="muted">${whenEmpty}</p></section>`;
  return html`<section class="card"><table>
    <tr>${head.map((name) => html`<th>${name}</th>`)}</tr>
    ${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
  </table></section>`;
}

export const notice = (text: string, shown: unknown): Html | undefined =>
  shown === undefined ? undefined : html`<p role="status">${text}</p>`;

export const problem = (text: string): Html => html`<p role="alert">${text}</p>`;
