import type { Action } from "../../core/log/actions.ts";
import type { Point } from "../../core/log/geometry.ts";
import { chord, joinedChord, typing } from "./keyboard.ts";
import { Direction, dragBetween, PIXELS_PER_WHEEL_CLICK, scrollAt, waitFor } from "./mouse.ts";
import { readAs, UnusableReply, withoutThinking } from "./reply.ts";

interface Call {
  name: string;
  args: Map<string, string>;
}

const WAIT_SECONDS = 5;
const SCROLL_PIXELS = 5 * PIXELS_PER_WHEEL_CLICK;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\", "'": "'", '"': '"' };

const CALL_START = /\s*(\w+)\(/y;
const ARGUMENT = /\s*(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)")\s*(?:,|(?=\)))/sy;
/** The model leaves apostrophes unescaped: `content='I'm here'`. Such a text runs to the `')` that ends a line. */
const LOOSE_CONTENT = /\s*(content)\s*=\s*(?:'(.*?)'|"(.*?)")(?=\)[ \t]*(?:\r?\n|$))/sy;
const CALL_END = /\s*\)/y;
const POINT_MARKUP = /<\/?(?:point|bbox)>|<\|box_(?:start|end)\|>|[()[\],]/g;

/** Reads Python-like calls with quoted keyword arguments. Nothing is evaluated, and nothing may be left over. */
function parseCalls(source: string): Call[] {
  let position = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = position;
    const match = pattern.exec(source);
    if (match) position = pattern.lastIndex;
    return match;
  };
  const calls: Call[] = [];
  do {
    const name = take(CALL_START)?.[1];
    const args = new Map<string, string>();
    const argument = () => take(ARGUMENT) ?? take(LOOSE_CONTENT);
    for (let match = argument(); match; match = argument()) {
      const [, key = "", single, double = ""] = match;
      if (args.has(key)) throw new UnusableReply(`${key} is given twice.`);
      const value = (single ?? double).replace(/\\(.)/gs, (whole, letter: string) => ESCAPES[letter] ?? whole);
      args.set(key, value);
    }
    if (!name || !take(CALL_END)) {
      throw new UnusableReply("After Action: write only calls, such as click(point='<point>x y</point>').");
    }
    calls.push({ name, args });
  } while (position < source.length);
  return calls;
}

/** A point, or the centre of a box. */
function parsePoint(text: string): Point {
  const numbers = text.replace(POINT_MARKUP, " ").trim().split(/\s+/);
  const [left, top, right = left, bottom = top] = numbers.map(Number);
  const isValid = [2, 4].includes(numbers.length) && numbers.every((number) => /^-?\d{1,9}(\.\d+)?$/.test(number));
  if (!isValid || left === undefined || top === undefined || right === undefined || bottom === undefined) {
    throw new UnusableReply(`${JSON.stringify(text)} is not a point.`);
  }
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

function translate({ name, args }: Call, middle: Point): Action[] {
  const find = (...keys: string[]) => keys.map((key) => args.get(key)).find((value) => value !== undefined);
  const need = (...keys: string[]): string => {
    const value = find(...keys);
    if (value === undefined) throw new UnusableReply(`${name} needs ${keys[0]}.`);
    return value;
  };
  const startKeys = ["point", "start_point", "start_box"];
  const start = () => parsePoint(need(...startKeys));
  switch (name) {
    case "click":
      return [{ type: "click", ...start() }];
    case "left_double":
      return [{ type: "click", ...start(), count: 2 }];
    case "right_single":
      return [{ type: "click", ...start(), button: "right" }];
    case "drag":
      return [dragBetween(start(), parsePoint(need("end_point", "end_box")))];
    case "hotkey": {
      const keys = need("key", "hotkey").trim();
      return [keys.includes(" ") ? chord(keys.split(/\s+/)) : joinedChord(keys)];
    }
    case "type":
      return typing(need("content"));
    case "scroll": {
      const direction = readAs(Direction, need("direction"), "The direction");
      return [scrollAt(find(...startKeys) ? start() : middle, direction, SCROLL_PIXELS)];
    }
    case "wait":
      return [waitFor(WAIT_SECONDS)];
    case "finished":
      return [{ type: "done", answer: find("content") }];
    case "call_user":
      return [{ type: "done", answer: find("content"), gaveUp: true }];
    default:
      throw new UnusableReply(`There is no action named ${name}.`);
  }
}

/**
 * The actions of a UI-TARS reply, in the model's coordinates. They follow the first line that starts with `Action:`
 * and must fill the rest of the reply, so that page text quoted in the thought or in typed text cannot become one.
 */
export function fromUiTarsReply(reply: string, middle: Point): Action[] {
  const text = withoutThinking(reply);
  const marker = /^Action:/m.exec(text);
  if (!marker) throw new UnusableReply("The reply needs a line that starts with Action:.");
  return parseCalls(text.slice(marker.index + marker[0].length)).flatMap((call) => translate(call, middle));
}
