import { fullyDecoded } from "../../text/percent.ts";
import { matchesOf } from "../../text/range.ts";
import { credentialAt, credentialOf, type Detected, isPlaceholder, looksRandom } from "./found.ts";

const TOKEN_PREFIX =
  "sk|rk|gh[pousr]|github_pat|gl(?:pat|dt|rt|ptt|sa)|xox[a-z]|xapp|npm|pypi|hf|tok|pat|key|whsec|shp(?:at|ca|pa|ss)|lin_api|ops|do[opr]_v1|dckr_pat|gsk|xai|pplx|ntn|sbp|sq0(?:atp|csp)|tskey|GOCSPX|PMAK|AGE-SECRET-KEY";
const PREFIXED = new RegExp(
  String.raw`\b(?:${TOKEN_PREFIX})[_-][\w-]{14,1300}|\b(?:SG|hv[sb]|ya29)\.[\w.-]{20,400}`,
  "dg",
);
const PREFIXED_SIGN = /[_-][\w-]{14}|[Gsb9]\.[\w.-]{20}/;
const FIXED = /\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{30,40}|eyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]{8,2000})/dg;

/** A value on a command line, without its quotes. */
const ARGUMENT = String.raw`(?:"([^"\n]{3,200})"|'([^'\n]{3,200})'|([^\s"'\x60-][^\s"'\x60]{2,200}))`;
const USER_AND_PASSWORD = String.raw`(?:"[^\s":%]*[:%]([^"\n]{3,200})"|'[^\s':%]*[:%]([^'\n]{3,200})'|[^\s:%]{0,80}[:%]([^\s"'\x60]{3,200}))`;

/** `-p` is a port or a folder to most programs, so each flag counts only after the programs that take a password by it. */
const given = (programs: string, flag: string, value = ARGUMENT): RegExp =>
  new RegExp(String.raw`\b(?:${programs})\b(?:[^\n|;]|(?<=\\\r?)\n){0,300}? ${flag}${value}`, "dg");

/** Credentials that their surroundings give away. No pattern of a group runs on a text without its `sign`. */
const SETTINGS: { sign: RegExp; patterns: RegExp[] }[] = [
  {
    sign: / --?[A-Za-z]/,
    patterns: [
      given("curl|https?|xh|smbclient", "(?:-[a-zA-Z]{0,4}[uU]|-a|--(?:proxy-)?user|--auth)[ =]?", USER_AND_PASSWORD),
      given(String.raw`mysql\w*|mariadb[\w-]*|7za?|(?:un)?rar`, "-p"),
      given(String.raw`(?:docker|podman|az|oc|cf|helm registry) login|mongo\w*`, "-p ?"),
      given("sshpass(?= -p)", "-p ?"),
      given("redis-cli|valkey-cli", "-a "),
      given(String.raw`sqlcmd|bcp|(?:un)?zip|ipmitool|mosquitto_\w+`, "-P ?"),
      given(String.raw`ldap\w+`, "-w "),
      given("openssl", "-(?:k |pass(?:in|out|word)? pass:)"),
      given("keytool|jarsigner", "-(?:store|key)pass "),
      given("htpasswd", String.raw`-\w*b\w* \S+ \S+ `),
    ],
  },
  {
    sign: /echo /,
    patterns: [
      new RegExp(String.raw`\becho (?:-n )?${ARGUMENT} ?\| ?(?:sudo -S|[^\n|]{0,120}-stdin)`, "dg"),
      new RegExp(String.raw`\becho ${USER_AND_PASSWORD} ?\| ?(?:sudo )?chpasswd`, "dg"),
    ],
  },
  {
    sign: /:\/\//,
    patterns: [
      /:\/\/[^\s:/"'<>]{0,80}:(?!\d{1,5}[/?#])([^\s/"'<>]{3,200})@(?=[\w[])/dg,
      /:\/\/(?=[\w-]{0,40}\d)([\w-]{20,200})(?::x-oauth-basic|:)?@/dg,
      /\/\/(?:hooks\.slack\.com\/services\/\w+\/\w+|discord(?:app)?\.com\/api\/webhooks\/\d+)\/([\w-]{16,100})/dg,
    ],
  },
  {
    sign: /PRIVATE KEY/,
    patterns: [
      /-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n|[\w-]+: .*\n)*([\w+/](?:[\w+/=\s]|\\n){14,8000}[\w+/=])/dg,
    ],
  },
  { sign: /identified /i, patterns: [/\bidentified (?:with \w+ )?by ["']([^"'\n]{3,200})["']/dgi] },
  // A line of .pgpass, a Telegram bot's token, and the hash of a password.
  { sign: /:(?:\d{4,5}|\*):/, patterns: [/^[\w.*-]+:(?:\d{4,5}|\*):[\w*-]+:[a-z_][\w.-]*:(\S{4,200})$/dgm] },
  { sign: /:AA/, patterns: [/\d{8}:(AA[\w-]{33})\b/dg] },
  { sign: /\$\w{1,8}\$/, patterns: [/\$(?:[156y]|2[aby]|apr1|argon2id?)\$[\w./$=,+]{20,200}/dg] },
];

const HEADER_SIGN = /authorization|cookie/i;
const AUTHORIZATION =
  /authorization["']?[ \t]{0,4}[:=,][ \t]{0,4}["']?(?:(?<scheme>[a-z][\w-]{2,11}) )?(?<value>[\w+/.~:-]{8,4000}={0,2})/dgi;
const COOKIES = /(?:cookies?["']?[ \t]{0,4}[:=][ \t]{0,4}|--cookie )["']?(?<pairs>[^\n"']{8,4000})/dgi;
const COOKIE = /(?<=^|; ?)([\w.-]+)=([^\s;]{8,})/dg;
const SESSION_COOKIE = /sess|auth|token|sid|jwt|login|remember/i;
const PUBLIC_COOKIE = /^(?:_g|_fb|_hj|utm|path$|domain$|expires$)|consent|cart|order/i;

/** The password in the value of `Authorization: Basic`. */
function passwordInBasic(encoded: string): string | undefined {
  try {
    return /^[ -9;-~]*:([ -~]{4,})$/.exec(atob(encoded))?.[1];
  } catch {
    return undefined;
  }
}

function inHeaders(text: string): Detected[] {
  const authorizations = matchesOf(text, AUTHORIZATION).flatMap(({ groups: { scheme, value = "" } = {}, indices }) => {
    const found = credentialAt(indices?.groups?.value?.[0] ?? 0, value);
    const password = scheme?.toLowerCase() === "basic" ? passwordInBasic(value) : undefined;
    if (password) return isPlaceholder(password) ? [] : [found, { ...found, value: password }];
    return looksRandom(value) ? found : [];
  });
  const cookies = matchesOf(text, COOKIES).flatMap(({ groups, indices }) =>
    matchesOf(groups?.pairs ?? "", COOKIE).flatMap(({ 1: name = "", 2: value = "", indices: within }) => {
      const isSecret = SESSION_COOKIE.test(name) || (looksRandom(value) && !PUBLIC_COOKIE.test(name));
      return isSecret ? credentialAt((indices?.groups?.pairs?.[0] ?? 0) + (within?.[2]?.[0] ?? 0), value) : [];
    }),
  );
  return [...authorizations, ...cookies];
}

/** `key-2031-roadmap-draft` has a token's prefix too. A token has a long part that is no word. */
const isToken = ({ value }: Detected): boolean =>
  value.split(/[_.-]/).some((part) => part.length >= 10 && /\d/.test(part) && /\D/.test(part)) ||
  /[A-Za-z]{24}|\d{10}/.test(value) ||
  looksRandom(value);

/** In a URL, a password is written escaped. */
function withDecoded(found: Detected): Detected[] {
  const value = fullyDecoded(found.value, 1);
  return value === found.value ? [found] : [found, { ...found, value }];
}

/** Credentials that need no name beside them: tokens of a known make, and those in headers, URLs and commands. */
export function credentialsByShape(text: string): Detected[] {
  const found = [
    ...matchesOf(text, FIXED).map(credentialOf),
    ...(PREFIXED_SIGN.test(text) ? matchesOf(text, PREFIXED).map(credentialOf).filter(isToken) : []),
    ...(HEADER_SIGN.test(text) ? inHeaders(text) : []),
  ];
  for (const { sign, patterns } of SETTINGS) {
    if (!sign.test(text)) continue;
    for (const match of patterns.flatMap((pattern) => matchesOf(text, pattern)))
      found.push(...withDecoded(credentialOf(match)));
  }
  return found.filter(({ value }) => !isPlaceholder(value));
}
