/** A number where that loses nothing, and otherwise its digits: an account number must not be rounded. */
export function exactNumber(source: string): number | string {
  const value = Number(source);
  if (!Number.isFinite(value) || Math.abs(value) > Number.MAX_SAFE_INTEGER) return source;
  return source === String(value) || source === `${value}.0` ? value : source;
}

export const MAX_LITERAL_DEPTH = 40;

const WORDS = new Map<string, boolean | null>([
  ["True", true],
  ["true", true],
  ["False", false],
  ["false", false],
  ["None", null],
  ["null", null],
]);
const ESCAPES = new Map(
  Object.entries({ n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", "\n": "", "\\": "\\", "'": "'", '"': '"', "/": "/" }),
);
const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/gs;
const SPACE = /\s*/y;
const OPENING_QUOTE = /[rRuf]?(?:'''|"""|'|")/y;
const NUMBER = /[-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?/y;
const WORD = /(?:True|true|False|false|None|null)\b/y;
/** How Python prints dates, decimals, enums and what is not a number. They stay as that text. */
const REPR = /(?:NaN|nan|-?Infinity|-?inf)\b|(?:datetime\.\w+|Decimal|UUID)\([^()]{0,200}\)|<\w+\.\w+: [^<>]{1,200}>/y;

export class LiteralError extends Error {}

function unescaped(match: string, code: string): string {
  return code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES.get(code) ?? match);
}

/** Reads JSON values and Python literals from a text. It evaluates nothing. */
export class LiteralReader {
  readonly text: string;
  position = 0;

  constructor(text: string) {
    this.text = text;
  }

  get done(): boolean {
    this.match(SPACE);
    return this.position >= this.text.length;
  }

  /** Consumes and returns what a sticky pattern matches here. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.text)?.[0];
    if (found) this.position += found.length;
    return found;
  }

  take(token: string): boolean {
    if (this.done || !this.text.startsWith(token, this.position)) return false;
    this.position += token.length;
    return true;
  }

  /** Calls `item` for each comma-separated item up to `close`. */
  each(close: string, item: () => void): void {
    while (!this.take(close)) {
      item();
      if (this.take(close)) return;
      if (!this.take(",")) throw new LiteralError(`expected "," or "${close}"`);
    }
  }

  value(depth = 0): unknown {
    if (depth > MAX_LITERAL_DEPTH) throw new LiteralError("nested too deeply");
    if (this.take("{")) return this.mapping(depth);
    if (this.take("[")) return this.list("]", depth);
    if (this.take("(")) return this.list(")", depth);
    const quote = this.match(OPENING_QUOTE);
    if (quote) return this.string(quote);
    const number = this.match(NUMBER);
    if (number) return exactNumber(number);
    const word = this.match(WORD);
    if (word) return WORDS.get(word);
    const repr = this.match(REPR);
    if (repr) return repr;
    throw new LiteralError("expected a literal value");
  }

  private list(close: string, depth: number): unknown[] {
    const items: unknown[] = [];
    this.each(close, () => items.push(this.value(depth + 1)));
    return items;
  }

  private mapping(depth: number): Record<string, unknown> {
    const entries = new Map<string, unknown>();
    this.each("}", () => {
      const key = this.value(depth + 1);
      if (typeof key === "object" || !this.take(":")) throw new LiteralError("expected a key");
      if (entries.has(String(key))) throw new LiteralError("a repeated key would hide a value");
      entries.set(String(key), this.value(depth + 1));
    });
    return Object.fromEntries(entries);
  }

  private string(opening: string): string {
    const quote = opening.replace(/^\w/, "");
    const start = this.position;
    while (!this.text.startsWith(quote, this.position)) {
      if (this.position >= this.text.length) throw new LiteralError("a string is not closed");
      this.position += this.text[this.position] === "\\" ? 2 : 1;
    }
    const body = this.text.slice(start, this.position);
    this.position += quote.length;
    if (opening.startsWith("f") && body.includes("{")) throw new LiteralError("an f-string is code");
    return /^r/i.test(opening) ? body : body.replace(ESCAPE, unescaped);
  }
}

/** The value of a text that is one whole literal, or `undefined`. */
export function parseLiteral(text: string): unknown {
  const reader = new LiteralReader(text);
  try {
    const value = reader.value();
    return reader.done ? value : undefined;
  } catch (error) {
    if (error instanceof LiteralError) return undefined;
    throw error;
  }
}
