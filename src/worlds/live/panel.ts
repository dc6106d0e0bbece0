import sharp from "sharp";
import type { Control, ScreenLine } from "../../core/describe/gui/evidence.ts";
import type { Action } from "../../core/log/actions.ts";
import { type Box, centreOf, contains, type Point } from "../../core/log/geometry.ts";
import type { Observation } from "../world.ts";
import { observationOf, pointOf } from "./page/examiner.ts";
import type { Facts } from "./page/target.ts";

export interface Choice {
  label: string;
  choose(typed: string): Promise<unknown>;
}

export interface PanelContent {
  kind: "dialog" | "menu";
  message: string;
  /** The first is what Enter does in a dialog. */
  choices: Choice[];
  dismiss(): Promise<unknown>;
  /** The dialog has a text field. */
  takesText?: boolean;
  url: string;
}

const WIDTH = 440;
const ROW = 30;
const PADDING = 14;
const CHARACTERS_IN_ROW = 52;
const MESSAGE_ROW = new RegExp(String.raw`\S.{0,${CHARACTERS_IN_ROW - 1}}(?=\s|$)|\S{${CHARACTERS_IN_ROW}}`, "gu");

const escapeXml = (text: string): string =>
  text.replace(/[\p{C}]/gu, " ").replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * A dialog, a select's list or a file chooser. The browser shows these outside the page, where no screenshot or
 * click reaches, so Sluice draws them over the last screenshot and answers them itself.
 */
export class Panel {
  readonly #content: PanelContent;
  readonly #behind: Observation;
  #typed = "";
  #scrolled = 0;

  constructor(content: PanelContent, behind: Observation) {
    this.#content = content;
    this.#behind = behind;
  }

  async observe(): Promise<Observation> {
    const { frame, text, choices } = this.#layout();
    const rect = ([x, y, width, height]: Box, fill: string) =>
      `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="6" fill="${fill}" stroke="#9aa0a6"/>`;
    const write = (label: string, [x, y]: Box) =>
      `<text x="${x + 10}" y="${y + 18}">${escapeXml(label.slice(0, CHARACTERS_IN_ROW))}</text>`;
    const { screen, image } = this.#behind;
    const svg = [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${screen.width}" height="${screen.height}" font-family="sans-serif" font-size="14">`,
      `<rect width="100%" height="100%" opacity="0.35"/>`,
      rect(frame, "#fff"),
      ...text.map((row) => write(row.text, row.box)),
      ...choices.map(({ label, box }) => rect(box, "#eef2f8") + write(label, box)),
      "</svg>",
    ].join("");
    const drawn = await sharp(image)
      .composite([{ input: Buffer.from(svg) }])
      .png()
      .toBuffer();
    const first = screen.lines.length;
    const lines: ScreenLine[] = [
      ...this.#messageRows().map((row, at) => ({
        text: row,
        origin: "dom" as const,
        box: text[at]?.box,
        block: first,
      })),
      ...choices.map(({ label, box }, at) => ({ text: label, origin: "dom" as const, box, block: first + 1 + at })),
    ];
    return observationOf({ ...screen, lines: [...screen.lines, ...lines] }, drawn);
  }

  /** The centre of the choice with this label, after scrolling to it. */
  locate(label: string): Point | undefined {
    const index = this.#indexOf(label);
    const boxOf = () =>
      this.#layout().choices.find((choice) => choice.choose === this.#content.choices[index]?.choose)?.box;
    if (index >= 0 && !boxOf()) this.#scrolled = index;
    const box = boxOf();
    return box && centreOf(box);
  }

  describe(action: Action): Facts {
    const { kind, message, url } = this.#content;
    const { frame, choices } = this.#layout();
    const choice = this.#choiceFor(action);
    const box = choices.find(({ choose }) => choose === choice?.choose)?.box;
    const isTyping = action.type === "type";
    const role = isTyping ? "field" : !choice ? "blank" : kind === "dialog" ? "button" : "option";
    const control: Control = { text: isTyping ? "" : (choice?.label ?? ""), role, origin: "dom", box };
    return {
      control: { ...control, caption: role === "button" ? undefined : message },
      context: { kind, text: message, box: frame },
      url,
    };
  }

  /** Applies an action. If that closes the panel, returns the work of passing its answer to the page. */
  take(action: Action): (() => Promise<unknown>) | undefined {
    const { kind, takesText, dismiss, choices } = this.#content;
    const choice = this.#choiceFor(action);
    if (choice) return () => choice.choose(this.#typed);
    const point = action.type === "click" ? pointOf(action) : undefined;
    const isOutside = kind === "menu" && point && !contains(this.#layout().frame, point);
    if (isOutside || action.type === "navigate" || (action.type === "key" && action.keys === "Escape")) return dismiss;
    if (action.type === "type" && takesText) this.#typed += action.text;
    if (action.type === "scroll") {
      this.#scrolled = Math.max(0, Math.min(choices.length - 1, this.#scrolled + Math.round(action.dy / ROW)));
    }
    return undefined;
  }

  #indexOf(label: string): number {
    const labels = this.#content.choices.map((choice) => choice.label.toLowerCase());
    const wanted = label.trim().toLowerCase();
    return labels.includes(wanted) ? labels.indexOf(wanted) : labels.findIndex((each) => each.startsWith(wanted));
  }

  #choiceFor(action: Action): Choice | undefined {
    const { kind, choices } = this.#content;
    if (action.type === "type" && kind === "menu") return choices[this.#indexOf(action.text)];
    if (action.type === "key") return action.keys === "Enter" && kind === "dialog" ? choices[0] : undefined;
    const point = action.type === "click" ? pointOf(action) : undefined;
    return point && this.#layout().choices.find(({ box }) => contains(box, point));
  }

  #messageRows(): string[] {
    return this.#content.message.match(MESSAGE_ROW) ?? [];
  }

  #layout() {
    const { width, height } = this.#behind.screen;
    const room = Math.max(4, Math.floor((height - 4 * PADDING) / ROW));
    const inner = Math.min(WIDTH, width - 2 * PADDING) - 2 * PADDING;
    const left = Math.round((width - inner) / 2);
    const rowAt = (row: number): Box => [left, 2 * PADDING + row * ROW, inner, ROW - 4];
    const rows = this.#messageRows().slice(0, Math.floor(room / 2));
    if (this.#content.takesText) rows.push(`> ${this.#typed}`);
    const shown = this.#content.choices.slice(this.#scrolled, this.#scrolled + room - rows.length);
    const frame: Box = [left - PADDING, PADDING, inner + 2 * PADDING, (rows.length + shown.length) * ROW + 2 * PADDING];
    return {
      frame,
      text: rows.map((text, row) => ({ text, box: rowAt(row) })),
      choices: shown.map((choice, row) => ({ ...choice, box: rowAt(rows.length + row) })),
    };
  }
}
