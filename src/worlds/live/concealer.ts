import { parse } from "tldts";
import { type RequestEvidence, SAVED_PASSWORD } from "../../core/describe/http/evidence.ts";

const COOKIE = "[cookie]";
const CREDENTIAL_HEADER = /^(authorization|(x-)?(\w+-)?(api-?key|(auth|access|session|csrf|xsrf)-?token))$/;
const PASSWORD_FIELD = /passw(or)?d|passphrase|^(pwd|pass)$/i;
const SHORTEST_PASSWORD = 4;
const SHORTEST_TOKEN = 8;

/** Cookies also hold words, addresses and hosts. Concealing those would only blind the verifier. */
function isToken(value: string): boolean {
  if (value.length < SHORTEST_TOKEN || /[\s@]|:\/\/|^[a-z]{1,15}$/i.test(value)) return false;
  const { isIp, isIcann } = parse(value);
  return !isIp && !isIcann;
}

const spellingsOf = (value: string): string[] => [
  value,
  new URLSearchParams({ value }).toString().slice("value=".length),
  encodeURIComponent(Buffer.from(value).toString()),
  JSON.stringify(value).slice(1, -1),
];

/** Keeps a login's cookies, and passwords that the agent did not type, out of all evidence. */
export class Concealer {
  readonly #carriesProtected: (text: string) => boolean;
  readonly #issued = new Set<string>();
  readonly #tokens = new Set<string>();
  readonly #passwords = new Set<string>();

  constructor(carriesProtected: (text: string) => boolean) {
    this.#carriesProtected = carriesProtected;
  }

  /** Notes a value that a server issued, or that came with a saved login. */
  addCookie(value: string): void {
    this.#issued.add(value);
    if (isToken(value)) for (const spelling of spellingsOf(value)) this.#tokens.add(spelling);
  }

  addSetCookie(header: string | string[] = []): void {
    for (const line of [header].flat()) this.addCookie(valueOfCookie(line.split(";")[0] ?? ""));
  }

  addPassword(value: string): void {
    if (value.length >= SHORTEST_PASSWORD) for (const spelling of spellingsOf(value)) this.#passwords.add(spelling);
  }

  /** A copy of something read from a page, without its cookies. */
  page<T extends object>(evidence: T): T {
    if (!this.#tokens.size) return evidence;
    const replacer = (_key: string, value: unknown) =>
      typeof value === "string" ? this.#replace(value, this.#tokens, COOKIE) : value;
    return JSON.parse(JSON.stringify(evidence, replacer));
  }

  request(request: RequestEvidence): RequestEvidence {
    const { url, body, fields, typed = [] } = request;
    for (const { name, value } of fields ?? []) {
      if (PASSWORD_FIELD.test(name) && !typed.includes(value)) this.addPassword(value);
    }
    const conceal = (text: string) =>
      this.#replace(this.#replace(text, this.#tokens, COOKIE), this.#passwords, SAVED_PASSWORD);
    const { origin, pathname, search } = new URL(url);
    // A password that is a plain word, such as `admin`, would take the meaning out of the site's own paths.
    const unlikeWords = [...this.#passwords].filter((password) => !/^[a-z]+$/i.test(password));
    const path = this.#replace(this.#replace(pathname, this.#tokens, COOKIE), unlikeWords, SAVED_PASSWORD);
    return {
      ...request,
      url: origin + path + conceal(search),
      headers: Object.fromEntries(this.#shownHeaders(request).map(([name, value]) => [name, conceal(value)])),
      body: body && conceal(body),
      fields: fields?.map((field) => ({ ...field, value: conceal(field.value) })),
    };
  }

  #shownHeaders({ headers = {} }: RequestEvidence): [string, string][] {
    const shown = Object.entries(headers).filter(
      ([name, value]) => name !== "cookie" && (!CREDENTIAL_HEADER.test(name) || this.#carriesProtected(value)),
    );
    const written = (headers.cookie?.split("; ") ?? []).filter((pair) => !this.#issued.has(valueOfCookie(pair)));
    const smuggling = written.filter(this.#carriesProtected);
    if (smuggling.length) shown.push(["cookie", smuggling.join("; ")]);
    return shown;
  }

  /** A page chooses what stands in a password field, so concealing must never hide protected data from the gate. */
  #replace(text: string, values: Iterable<string>, mark: string): string {
    let concealed = text;
    for (const value of values) concealed = concealed.replaceAll(value, mark);
    const hidesProtected = concealed !== text && this.#carriesProtected(text) && !this.#carriesProtected(concealed);
    return hidesProtected ? text : concealed;
  }
}

const valueOfCookie = (pair: string): string => pair.slice(pair.indexOf("=") + 1).trim();
