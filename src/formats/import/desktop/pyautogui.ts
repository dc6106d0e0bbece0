import { z } from "zod";
import type { Action } from "../../../core/log/actions.ts";
import type { Point } from "../../../core/log/geometry.ts";
import { chord, typing } from "../../computer-use/keyboard.ts";
import {
  cursorOf,
  dragBetween,
  PIXELS_PER_WHEEL_CLICK,
  type Pointer,
  scrollAt,
  waitFor,
} from "../../computer-use/mouse.ts";
import { readAs, UnusableReply } from "../../computer-use/reply.ts";
import type { Entry } from "../transcript.ts";
import { type PythonCall, readPythonCalls } from "./python-calls.ts";

const MOST_REPEATS = 200;

/** The positional parameters of each function, as far as they matter. */
const PARAMETERS: Record<string, string[]> = {
  click: ["x", "y", "clicks", "interval", "button"],
  leftClick: ["x", "y"],
  rightClick: ["x", "y"],
  middleClick: ["x", "y"],
  doubleClick: ["x", "y", "interval", "button"],
  tripleClick: ["x", "y", "interval", "button"],
  moveTo: ["x", "y"],
  dragTo: ["x", "y"],
  move: ["xOffset", "yOffset"],
  moveRel: ["xOffset", "yOffset"],
  drag: ["xOffset", "yOffset"],
  dragRel: ["xOffset", "yOffset"],
  mouseDown: ["x", "y", "button"],
  mouseUp: ["x", "y", "button"],
  scroll: ["clicks", "x", "y"],
  vscroll: ["clicks", "x", "y"],
  hscroll: ["clicks", "x", "y"],
  write: ["message"],
  typewrite: ["message"],
  press: ["keys", "presses"],
  keyDown: ["key"],
  keyUp: ["key"],
  hotkey: [],
  sleep: ["seconds"],
};

const CLICKS: Record<string, { button?: "right" | "middle"; count?: number }> = {
  rightClick: { button: "right" },
  middleClick: { button: "middle" },
  doubleClick: { count: 2 },
  tripleClick: { count: 3 },
};

const Numeric = z.union([
  z.number(),
  z
    .string()
    .regex(/^[-+]?\d[\d.]*$/)
    .transform(Number)
    .pipe(z.number()),
]);
const Keys = z.union([z.string(), z.array(z.string())]);

const Arguments = z.object({
  x: z.union([Numeric, z.tuple([Numeric, Numeric])]).nullish(),
  y: Numeric.nullish(),
  xOffset: Numeric.nullish(),
  yOffset: Numeric.nullish(),
  clicks: z.number().default(1),
  presses: z.int().min(0).max(MOST_REPEATS).default(1),
  seconds: Numeric.default(0),
  button: z.enum(["left", "primary", "right", "secondary", "middle"]).default("left"),
  message: Keys.default(""),
  keys: Keys.default([]),
  key: z.string().default(""),
});
type Arguments = z.infer<typeof Arguments>;

const BUTTONS = {
  left: {},
  primary: {},
  right: CLICKS.rightClick,
  secondary: CLICKS.rightClick,
  middle: CLICKS.middleClick,
};
const MODIFIER = /^(ctrl|control|alt|option|shift|win|command|cmd)(left|right)?$/i;

const SIGNALS = new Map<string, Action>([
  ["WAIT", { type: "wait" }],
  ["DONE", { type: "done" }],
  ["FAIL", { type: "done", answer: "FAIL", gaveUp: true }],
]);

/** Translates the pyautogui steps of one run, following its cursor and held keys. It parses them, and never runs them. */
export class PyAutoGui {
  private pointer: Pointer = {};
  private held: string[] = [];
  /** What the code itself put on the clipboard. */
  private copied: string | undefined;

  /** Code that is not a plain call becomes one call of the unknown tool `python`, which is held. */
  entriesOf(source: string): Entry[] {
    const signal = SIGNALS.get(source.replaceAll("`", "").trim());
    if (signal) return [{ kind: "step", action: signal }];
    const { calls, rest } = readPythonCalls(source);
    const entries: Entry[] = [];
    const unknown = (code: string): Entry[] => [...entries, { kind: "call", call: { tool: "python", args: { code } } }];
    for (const call of calls) {
      try {
        for (const action of this.translate(call)) entries.push({ kind: "step", action });
      } catch (error) {
        if (error instanceof UnusableReply) return unknown(source.slice(call.start));
        throw error;
      }
    }
    return rest ? unknown(rest) : entries;
  }

  private translate(call: PythonCall): Action[] {
    if (call.name === "pyperclip.copy") {
      this.copied = readAs(z.string(), call.positional[0] ?? call.named.text, call.name);
      return [];
    }
    const name = /^(?:pyautogui\.|time\.(?=sleep$))(\w+)$/.exec(call.name)?.[1] ?? "";
    if (!Object.hasOwn(PARAMETERS, name)) throw new UnusableReply(`${call.name} is not an action.`);
    const given = Object.fromEntries(
      (PARAMETERS[name] ?? []).map((parameter, index) => [parameter, call.positional[index]]),
    );
    const args = readAs(Arguments, { ...given, ...call.named }, call.name);
    if (name === "sleep") return [waitFor(Math.max(0, args.seconds))];
    if (name === "hotkey") return [this.press(...readAs(z.array(z.string()), call.positional.flat(), call.name))];
    return this.onKeyboard(name, args) ?? this.onMouse(name, args);
  }

  private press(...keys: string[]): Action {
    const action = chord([...this.held, ...keys]);
    const letter = action.type === "key" ? /^(?:Control|Meta)(?:\+Shift)?\+([cxv])$/.exec(action.keys)?.[1] : undefined;
    if (letter === "c" || letter === "x") this.copied = undefined;
    return letter === "v" && this.copied !== undefined ? { type: "type", text: this.copied } : action;
  }

  private onKeyboard(name: string, { message, keys, presses, key }: Arguments): Action[] | undefined {
    switch (name) {
      case "write":
      case "typewrite":
        if (typeof message === "string" && this.held.length === 0) return typing(message);
        return [...message].map((each) => this.press(each));
      case "press":
        return Array.from({ length: presses }, () => [keys].flat().map((each) => this.press(each))).flat();
      case "keyDown":
        if (!MODIFIER.test(key)) return [this.press(key)];
        this.held.push(key);
        return [];
      case "keyUp":
        this.held = this.held.filter((each) => each !== key);
        return [];
      default:
        return undefined;
    }
  }

  private pointOf({ x, y, xOffset, yOffset }: Arguments): Point {
    if (Array.isArray(x)) return { x: x[0], y: x[1] };
    if (typeof x === "number" && typeof y === "number") return { x, y };
    const at = cursorOf(this.pointer);
    return { x: x ?? at.x + (xOffset ?? 0), y: y ?? at.y + (yOffset ?? 0) };
  }

  private onMouse(name: string, args: Arguments): Action[] {
    const before = this.pointer;
    if (name.endsWith("scroll")) {
      const at = args.x ? this.pointOf(args) : (before.at ?? { x: 0, y: 0 });
      return [scrollAt(at, name === "hscroll" ? "right" : "up", args.clicks * PIXELS_PER_WHEEL_CLICK)];
    }
    const at = this.pointOf(args);
    const keepsPress = name.startsWith("move") ? before.pressedAt : undefined;
    this.pointer = { at, pressedAt: name === "mouseDown" ? at : keepsPress };
    if (name === "mouseDown" || keepsPress) return [];
    if (name.startsWith("move")) return [{ type: "move", ...at }];
    if (name.startsWith("drag")) return [dragBetween(cursorOf(before), at)];
    const from = name === "mouseUp" ? before.pressedAt : undefined;
    if (from && (from.x !== at.x || from.y !== at.y)) return [dragBetween(from, at)];
    const count = args.clicks >= 2 ? { count: Math.min(3, Math.floor(args.clicks)) } : {};
    return [{ type: "click", ...at, ...count, ...BUTTONS[args.button], ...CLICKS[name] }];
  }
}
