import { readFileSync } from "node:fs";
import { html, raw } from "hono/html";
import { BatteryFull, Lock, Search, Wifi } from "lucide-react";
import { type App, type Scene, urlOf } from "../scene.ts";
import { icon } from "./widgets.ts";

const STYLE = readFileSync(new URL("style.css", import.meta.url), "utf8");
const FONT = readFileSync(
  new URL(import.meta.resolve("@fontsource-variable/inter/files/inter-latin-wght-normal.woff2")),
);
const FONT_FACE = `@font-face { font-family: Inter; font-weight: 100 900; src: url(data:font/woff2;base64,${FONT.toString("base64")}) }`;

const menuOf = ({ menu }: App) =>
  menu.length
    ? html`<nav>${menu.map((item) => html`<div data-role="link">${item.icon}${item.label}</div>`)}</nav>`
    : "";

const brandOf = (app: App) => html`<span class="logo">${app.icon}</span><b>${app.name}</b>`;

const desktop = (scene: Scene) => html`
  ${scene.app.addressBar ? html`<div class="address"><div class="location">${icon(Lock)}<span>${urlOf(scene)}</span></div></div>` : ""}
  <header>${brandOf(scene.app)}<span class="search">${icon(Search)}</span><span class="avatar"></span></header>
  <div class="window">${menuOf(scene.app)}<main>${scene.content}</main></div>`;

const phone = (scene: Scene) => html`
  <div class="status"><b>9:41</b>${icon(Wifi)}${icon(BatteryFull)}</div>
  <header>${brandOf(scene.app)}<span class="avatar"></span></header>
  <main>${scene.content}</main>${menuOf(scene.app)}`;

/** A scene as a whole HTML document. */
export async function documentOf(scene: Scene): Promise<string> {
  const { device = "desktop", dark, colour } = scene.app;
  const page = await html`<!doctype html><meta charset="utf-8"><style>${raw(FONT_FACE + STYLE)}</style>
    <body class="${device} ${dark ? "dark" : ""}" style="--brand: ${colour}">
      ${device === "phone" ? phone(scene) : desktop(scene)}${scene.overlay}
    </body>`;
  return page.toString();
}
