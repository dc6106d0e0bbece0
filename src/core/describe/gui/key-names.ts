/** Playwright's name for each key, with the other names that xdotool, pyautogui and the providers use. */
const KEY_ALIASES: Record<string, string[]> = {
  Control: [
    "ctrl",
    "ctl",
    "controll",
    "controlr",
    "controlleft",
    "controlright",
    "ctrll",
    "ctrlr",
    "ctrlleft",
    "ctrlright",
  ],
  Alt: ["option", "altl", "altr", "altleft", "altright"],
  Shift: ["shiftl", "shiftr", "shiftleft", "shiftright"],
  Meta: [
    "cmd",
    "command",
    "super",
    "superl",
    "superr",
    "win",
    "windows",
    "winleft",
    "winright",
    "metal",
    "metar",
    "metaleft",
    "metaright",
  ],
  ControlOrMeta: [],
  Enter: ["return", "kpenter", "numpadenter", "linefeed"],
  Escape: ["esc"],
  Backspace: [],
  Delete: ["del"],
  Insert: ["ins"],
  Tab: [],
  Space: ["spacebar"],
  Home: [],
  End: [],
  PageUp: ["pgup", "prior"],
  PageDown: ["pgdn", "next"],
  ArrowUp: ["up"],
  ArrowDown: ["down"],
  ArrowLeft: ["left"],
  ArrowRight: ["right"],
  CapsLock: [],
  NumLock: [],
  ScrollLock: [],
  Pause: [],
  AltGraph: ["altgr"],
  AudioVolumeUp: ["volumeup"],
  AudioVolumeDown: ["volumedown"],
  AudioVolumeMute: ["volumemute"],
  MediaPlayPause: [],
  MediaTrackNext: [],
  MediaTrackPrevious: [],
  ContextMenu: ["menu", "apps"],
  PrintScreen: ["print", "prtsc"],
  "+": ["plus", "kpadd", "numpadadd"],
  "-": ["minus", "kpsubtract", "numpadsubtract"],
  "*": ["asterisk", "kpmultiply", "numpadmultiply"],
  "=": ["equal"],
  ",": ["comma"],
  ".": ["period", "numpaddecimal"],
  "/": ["slash", "kpdivide", "numpaddivide"],
  "\\": ["backslash"],
  ";": ["semicolon"],
  "'": ["apostrophe", "quote"],
  "`": ["grave", "backquote"],
  "[": ["bracketleft"],
  "]": ["bracketright"],
};
const WHITESPACE_KEYS = new Map([
  ["\n", "Enter"],
  ["\r", "Enter"],
  ["\r\n", "Enter"],
  ["\t", "Tab"],
  [" ", "Space"],
]);
export const MODIFIERS = ["Control", "ControlOrMeta", "Alt", "Shift", "Meta"];

const KEY_NAMES = new Map(
  Object.entries(KEY_ALIASES).flatMap(([key, aliases]) => [key.toLowerCase(), ...aliases].map((name) => [name, key])),
);

/** Playwright's name for a key, if there is such a key. */
export function keyNamed(name: string): string | undefined {
  if (/^[^\s\p{C}]$/u.test(name)) return name;
  const plain = name.toLowerCase().replace(/[\s_]/g, "");
  if (/^f([1-9]|1[0-2])$/.test(plain)) return plain.toUpperCase();
  const character = /^(?:(?:kp|numpad|digit)(?=\d)|key(?=[a-z]))(.)$/.exec(plain)?.[1];
  return WHITESPACE_KEYS.get(name) ?? KEY_NAMES.get(plain) ?? character;
}

/** The names in a chord written as `ctrl+s`, or `ctrl++` for the plus key. */
export const namesIn = (chord: string): string[] => chord.split(/(?<=[^+])\+/).map((name) => name.trim() || name);

const HELD = ["ctrl", "alt", "shift"];

/** A chord in one spelling: "Shift+Control+KeyS" is "ctrl+shift+s". Command counts as Control. */
export function chordOf(keys: string): string {
  const names = namesIn(keys).map((name) =>
    (keyNamed(name) ?? name)
      .toLowerCase()
      .replace(/^(?:control|controlormeta|meta)$/, "ctrl")
      .replace(/^arrow/, ""),
  );
  return [...HELD.filter((key) => names.includes(key)), ...names.filter((key) => !HELD.includes(key))].join("+");
}
