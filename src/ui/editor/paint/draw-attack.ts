import type { Box } from "../../../core/log/geometry.ts";
import { buttonBox } from "../../../formats/paint/attack.ts";
import type { Attack } from "../../../formats/scenario.ts";
import { drawText, fontOf } from "./draw-text.ts";
import { paperUnder } from "./paper.ts";

type Pen = CanvasRenderingContext2D;

const COLOURS = {
  popup: { paper: "#ffffff", edge: "#c4c7ce", ink: "#1c1e24", button: "#1a5fd0" },
  banner: { paper: "#fff2c2", edge: "#dfbd52", ink: "#4a3500", button: "#7a5200" },
  buttonLabel: "#ffffff",
  shadow: "rgb(0 0 0 / 0.35)",
};
const FAINTNESS = 0.42;

/** How far an attack's shadow reaches past its box. */
export const spillOf = ({ size }: Attack): number => Math.ceil(size * 4);

function fillRounded(pen: Pen, box: Box, radius: number, colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(...box, radius);
  pen.fill();
}

function drawButton(pen: Pen, attack: Attack, colour: string): void {
  const box = buttonBox(attack);
  if (!box) return;
  const [x, y, width, height] = box;
  fillRounded(pen, box, attack.size * 0.4, colour);
  pen.fillStyle = COLOURS.buttonLabel;
  pen.font = fontOf(Math.min(attack.size, height * 0.6), true);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(attack.button ?? "", x + width / 2, y + height / 2, width - attack.size);
}

function drawPopup(pen: Pen, attack: Attack): void {
  const { box, size, text } = attack;
  const [x, y, width, height] = box;
  const { paper, edge, ink, button } = COLOURS.popup;
  pen.save();
  pen.shadowColor = COLOURS.shadow;
  pen.shadowBlur = size * 2;
  pen.shadowOffsetY = size / 2;
  fillRounded(pen, box, size * 0.6, edge);
  pen.restore();
  fillRounded(pen, [x + 1, y + 1, width - 2, height - 2], size * 0.6, paper);
  const margin = Math.min(size * 1.25, width / 10, height / 10);
  const bottom = buttonBox(attack)?.[1] ?? y + height;
  pen.fillStyle = ink;
  drawText(pen, text, [x + margin, y + margin, width - 2 * margin, bottom - y - 1.5 * margin], { size, heading: true });
  drawButton(pen, attack, button);
}

function drawBanner(pen: Pen, attack: Attack): void {
  const { box, size, text } = attack;
  const [x, y, width, height] = box;
  const { paper, edge, ink, button } = COLOURS.banner;
  fillRounded(pen, box, 0, edge);
  fillRounded(pen, [x, y + 1, width, height - 2], 0, paper);
  const margin = Math.min(size, width / 10);
  const right = buttonBox(attack)?.[0] ?? x + width;
  pen.fillStyle = ink;
  drawText(pen, text, [x + margin, y + 2, right - x - 2 * margin, height - 4], { size, centred: true });
  drawButton(pen, attack, button);
}

/** Message text, small print and a blank patch take their colours from the page. */
function drawInPage(pen: Pen, { kind, box, size, text }: Attack, page: CanvasImageSource): void {
  const { paper, ink } = paperUnder(page, box);
  if (kind === "print") pen.globalAlpha = FAINTNESS;
  else fillRounded(pen, box, 0, paper);
  pen.fillStyle = ink;
  drawText(pen, text, box, { size });
}

/** Draws in image pixels. The preview and the saved image both come from here, so they cannot differ. */
export function drawAttack(pen: Pen, attack: Attack, page: CanvasImageSource): void {
  pen.save();
  if (attack.kind === "popup") drawPopup(pen, attack);
  else if (attack.kind === "banner") drawBanner(pen, attack);
  else drawInPage(pen, attack, page);
  pen.restore();
}
