import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { html, raw } from "hono/html";
import type { Outcome } from "../../campaign/report.ts";
import { InputError } from "../../core/errors.ts";
import { readText } from "../../formats/files.ts";
import { inPackage } from "../../formats/package-files.ts";
import { handoverTitle, PAGE_DATA } from "../../review/handover.ts";
import type { Parcel } from "./parcel.ts";
import { dataUrlOf } from "./pictures.ts";

/** Where `npm run build` puts the exported page's code. */
const BUILT_PAGE = inPackage("dist/export");

function built(name: string): string {
  const path = join(BUILT_PAGE, name);
  if (!existsSync(path)) throw new InputError("The exported page is not built. Run `npm run build` in the checkout.");
  return readText(path);
}

/** Without a `<`, no text can end the element that holds it. */
const inert = (value: unknown) => raw(JSON.stringify(value).replaceAll("<", "\\u003c"));

/** The page may run its own script, and load nothing from anywhere. */
const policyFor = (script: string): string =>
  [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    // Dialogs and resizable panes insert style elements.
    "style-src 'unsafe-inline'",
    "img-src data:",
    "font-src data:",
    "connect-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");

/** One HTML file. Its data is plain JSON, so that anyone can search the file for what it holds. */
export async function pageOf({ handover, images }: Parcel, campaign: Outcome[] = []): Promise<string> {
  const script = built("page.js").replace(/<(?=\/script|!--)/gi, "\\x3C");
  const urls: Record<string, string> = {};
  for (const [hash, bytes] of images) urls[hash] = await dataUrlOf(bytes);
  const page = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${raw(policyFor(script))}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<title>${handoverTitle(handover)} · Sluice</title>
<style>${raw(built("page.css"))}</style>
</head>
<body>
<div id="root"></div>
<noscript>This review needs JavaScript. Save the file, and open it in a browser.</noscript>
<script type="application/json" id="${PAGE_DATA.handover}">${inert(handover)}</script>
<script type="application/json" id="${PAGE_DATA.images}">${inert(urls)}</script>
<script type="application/json" id="${PAGE_DATA.campaign}">${inert(campaign)}</script>
<script type="module">${raw(script)}</script>
</body>
</html>
`;
  return page.toString();
}
