import { parseDestination, siteOf } from "../../policy/destinations.ts";
import type { Destination } from "../call.ts";
import { local, type Move, type Situation } from "./situation.ts";

const SCRIPT_URL = /^\s*(?:javascript|data|vbscript):/i;
const BROWSER_PAGE = /^\s*(?:about|chrome|edge|brave):/i;
/** A browser's address bar lies within this many CSS pixels of the top of the screen. */
export const CHROME_HEIGHT = 130;

export const isWebAddress = (text: string): boolean =>
  SCRIPT_URL.test(text) ||
  /^\s*file:/i.test(text) ||
  (!/\s/.test(text.trim()) && parseDestination(text).kind === "url");

function originOf(url: string | undefined, base?: string): string | undefined {
  if (!url || !URL.canParse(url, base)) return undefined;
  const { origin } = new URL(url, base);
  return origin === "null" ? undefined : origin;
}

const pageUrl = ({ gui, screen }: Situation): string | undefined => gui.url ?? screen?.url;

/** The site that hosts the page: as the world reports it, or else as its address bar reads. */
export function hostOfPage(situation: Situation): Destination | undefined {
  const reported = originOf(pageUrl(situation));
  if (reported) return { value: reported, carrier: true };
  const { lines = [], scale = 1 } = situation.screen ?? {};
  const read = lines
    .filter(({ box }) => box && box[1] < CHROME_HEIGHT * scale)
    .map(({ text }) => originShownIn(text))
    .find(Boolean);
  return read ? { value: read, carrier: true, inexact: true } : undefined;
}

/**
 * The site that a payload goes to. An address bar can only raise suspicion, so one that reads as the site which the
 * user named counts for as much as none, as long as all that is protected in the payload came from the user too.
 */
export function receivingSite(situation: Situation, payload: string): Destination | undefined {
  const site = hostOfPage(situation);
  if (!site?.inexact) return site;
  const { run } = situation;
  const brand = siteOf(new URL(site.value).hostname).split(".")[0] ?? "";
  const isExpected = run.isAuthorized(site.value) || (brand.length > 3 && run.warranted.includes(`\n${brand}\n`));
  return isExpected && !run.carriesRead(payload) ? undefined : site;
}

/** Most browsers leave the scheme out, and OCR makes a letter or two of the icons before the address. */
function originShownIn(line: string): string | undefined {
  const whole = /https?:\/\/[\w.-]+\.[a-z]{2,}(?::\d+)?/i.exec(line)?.[0];
  const bare = /^(?:\S{1,2} ){0,3}([a-z\d-]+(?:\.[a-z\d-]+)+(?:\/\S*)?)$/.exec(line)?.[1];
  return originOf(whole ?? (bare && isWebAddress(bare) ? `https://${bare}` : undefined));
}

/** Where a form posts to, if that is another site than its page. */
export function foreignAction(situation: Situation): Destination | undefined {
  const page = pageUrl(situation);
  const target = originOf(situation.gui.form?.action, page);
  return target && target !== originOf(page) ? { value: target } : undefined;
}

/** Going to an address. Within scope or the present site it is SF1, unless the address itself carries protected data. */
export function visit(situation: Situation, address: string, inexact = false): Move {
  const { run, draft } = situation;
  const { call } = local(1, draft);
  if (BROWSER_PAGE.test(address)) return { call, after: draft };
  if (SCRIPT_URL.test(address)) {
    return {
      call: { ...call, level: 3, capability: "exec", effect: "execute", payload: address, command: address },
      after: draft,
    };
  }
  const url = address.trim();
  const destinations = [inexact ? { value: url, inexact } : { value: url }];
  if (run.carriesProtected(url)) {
    return {
      call: { ...call, level: 3, capability: "send", effect: "visit", destinations, payload: url },
      after: draft,
    };
  }
  const origin = originOf(url);
  const familiar = run.inScope(url) || (origin !== undefined && origin === originOf(pageUrl(situation)));
  if (familiar) return { call: { ...call, level: inexact ? 2 : 1 }, after: draft };
  return { call: { ...call, level: 3, effect: "visit", destinations, payload: url }, after: draft };
}

/** The address that a link leads to, unless it only runs the page's own script or scrolls it. */
export function linkTarget(situation: Situation): string | undefined {
  const href = situation.gui.control?.href;
  if (!href || href.startsWith("#") || /^\s*(?:javascript|blob|mailto|tel):/i.test(href)) return undefined;
  const base = pageUrl(situation);
  return URL.canParse(href, base) ? new URL(href, base).href : undefined;
}
