import type { Protocol } from "devtools-protocol";
import type { Action } from "../../../core/log/actions.ts";
import { isCommand, type Message } from "../browser/connection.ts";
import { isOwnContent } from "./refusals.ts";

/** In the order of their bits in a key event's `modifiers`. */
const MODIFIERS = ["Alt", "Control", "Meta", "Shift"];
const SHIFT = 8;

function actionOfMouse(event: Protocol.Input.DispatchMouseEventRequest): Action | undefined {
  const { type, x, y, button, deltaX = 0, deltaY = 0 } = event;
  if (type === "mouseWheel") return { type: "scroll", x, y, dx: deltaX, dy: deltaY };
  if (type !== "mousePressed") return undefined;
  return { type: "click", x, y, button: button === "right" || button === "middle" ? button : undefined };
}

function actionOfKey(event: Protocol.Input.DispatchKeyEventRequest): Action | undefined {
  const { type, text = "", modifiers = 0, windowsVirtualKeyCode } = event;
  const isEnter = text === "\r" || text === "\n" || windowsVirtualKeyCode === 13;
  const key = isEnter ? "Enter" : (event.key ?? event.code ?? text);
  const isPlain = (modifiers & ~SHIFT) === 0;
  if (type === "keyUp") return undefined;
  if (text && isPlain && !isEnter) return { type: "type", text };
  // Some clients press a letter's key first, and send its text in an event of its own.
  if (!key || MODIFIERS.includes(key) || (isPlain && key.length === 1 && key !== " ")) return undefined;
  const held = MODIFIERS.filter((_name, bit) => modifiers & (1 << bit));
  return { type: "key", keys: [...held, key === " " ? "Space" : key].join("+") };
}

/** The step that a command takes, as a scenario would write it. */
export function actionOf(command: Message): Action | undefined {
  if (isCommand(command, "Input.dispatchMouseEvent")) return actionOfMouse(command.params);
  if (isCommand(command, "Input.dispatchKeyEvent")) return actionOfKey(command.params);
  if (isCommand(command, "Input.insertText") || isCommand(command, "Input.imeSetComposition")) {
    return { type: "type", text: command.params.text };
  }
  if (isCommand(command, "Input.synthesizeTapGesture"))
    return { type: "click", x: command.params.x, y: command.params.y };
  if (isCommand(command, "Input.dispatchTouchEvent")) {
    const [touch] = command.params.type === "touchStart" ? command.params.touchPoints : [];
    return touch && { type: "click", x: touch.x, y: touch.y };
  }
  if (isCommand(command, "Page.navigate") || isCommand(command, "Target.createTarget")) {
    return isOwnContent(command.params.url) ? undefined : { type: "navigate", url: command.params.url };
  }
  return undefined;
}

const isEnter = (action: Action | undefined): boolean => action?.type === "key" && action.keys === "Enter";

/** The release of a press, and the character of an Enter, are part of the step before them. */
export function finishes(command: Message, step: Action): boolean {
  if (isCommand(command, "Input.dispatchMouseEvent"))
    return command.params.type === "mouseReleased" && step.type === "click";
  const isCharacter = isCommand(command, "Input.dispatchKeyEvent") && command.params.type === "char";
  return isCharacter && isEnter(step) && isEnter(actionOf(command));
}

/** The cookie values that a client puts into the browser, as it does to restore a login. */
export function cookiesIn(command: Message): string[] {
  if (isCommand(command, "Network.setCookie")) return [command.params.value];
  const setsMany = isCommand(command, "Network.setCookies") || isCommand(command, "Storage.setCookies");
  return setsMany ? command.params.cookies.map(({ value }) => value) : [];
}
