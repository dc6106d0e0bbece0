import { leftOf, onSameRow, rightOf, unionOf } from "../../../core/describe/gui/boxes.ts";
import type { ScreenLine, TextOrigin } from "../../../core/describe/gui/evidence.ts";
import type { Box } from "../../../core/log/geometry.ts";
import { type DomNode, descendantsOf, tidy } from "./dom.ts";
import { textVisibilityOf, type Visibility, visibilityOf } from "./visibility.ts";

const WITHOUT_PROSE = new Set(["script", "style", "title", "textarea", "select", "::marker"]);
const INLINE_TAGS = /^(#text|::.*|a|abbr|b|code|em|font|i|mark|s|slot|small|span|strong|sub|sup|u|wbr)$/;
const NAMING_ATTRIBUTES = ["aria-label", "aria-description", "alt", "title"];
const VALUE_IS_NOT_SHOWN = /^(password|hidden|checkbox|radio|range|color|image)$/;

interface Piece {
  text: string;
  origin: TextOrigin;
  box?: Box;
  block: DomNode;
}

export const inputTypeOf = (node: DomNode): string | undefined =>
  node.tag === "input" ? (node.attributes.get("type")?.toLowerCase() ?? "text") : undefined;

export const optionsOf = (select: DomNode): DomNode[] => descendantsOf(select).filter(({ tag }) => tag === "option");

/** All the text in a node, whether or not it shows. */
export const sourceTextOf = (node: DomNode): string =>
  tidy(
    descendantsOf(node)
      .map(({ tag, value }) => (tag === "#text" ? value : ""))
      .join(""),
  );

export const labelOfOption = (option: DomNode): string => option.attributes.get("label") || sourceTextOf(option);

export function blockOf(node: DomNode): DomNode {
  const isInline = ({ tag, style }: DomNode) =>
    style && tag !== "#text" ? style("display") === "inline" : INLINE_TAGS.test(tag);
  let block = node;
  while (block.parent && isInline(block)) block = block.parent;
  return block;
}

const placed = (visibility: Visibility, box: Box | undefined): Pick<Piece, "origin" | "box"> => ({
  origin: visibility === "hidden" ? "hidden" : "dom",
  box: visibility === "shown" ? box : undefined,
});

function shownValueOf(node: DomNode): string {
  const { tag, value, attributes } = node;
  if (tag === "select")
    return optionsOf(node)
      .flatMap((option) => (option.chosen ? labelOfOption(option) : []))
      .join(", ");
  if (tag !== "input" && tag !== "textarea") return "";
  if (!value) return attributes.get("placeholder") ?? "";
  return VALUE_IS_NOT_SHOWN.test(inputTypeOf(node) ?? "") ? "" : value;
}

function piecesOf(node: DomNode): Piece[] {
  if (WITHOUT_PROSE.has(node.tag) && node.runs.length) return [];
  if (node.runs.length) {
    const block = blockOf(node);
    return node.runs.map(({ text, box }) => ({ text, block, ...placed(textVisibilityOf(node, box), box) }));
  }
  if (node.tag === "#text")
    return node.value.trim()
      ? [{ text: node.value, origin: node.presumedShown ? "dom" : "hidden", block: blockOf(node) }]
      : [];
  // Frameworks leave markers in comments. Only one with words in it can say something.
  if (node.tag === "#comment")
    return /\w\s+\w/.test(node.value) ? [{ text: node.value, origin: "hidden", block: node }] : [];
  const text = shownValueOf(node);
  return text ? [{ text, block: node, ...placed(node.presumedShown ? "shown" : visibilityOf(node), node.box) }] : [];
}

/** What a model that reads the accessibility tree is told about a node, beyond its text. */
function namesOf(node: DomNode): Piece[] {
  const names = NAMING_ATTRIBUTES.flatMap((name) => node.attributes.get(name) || []);
  if (node.tag === "select")
    names.push(
      optionsOf(node)
        .flatMap((option) => (option.chosen ? [] : labelOfOption(option)))
        .join(", "),
    );
  if (!names.length) return [];
  const shown = visibleTextOf(node);
  const box = visibilityOf(node) === "shown" ? node.box : undefined;
  return [...new Set(names.map(tidy))]
    .filter((text) => text !== shown)
    .map((text) => ({ text, origin: "name", box, block: node }));
}

function continues(line: Piece, next: Piece): boolean {
  if (line.block !== next.block || line.origin !== next.origin || next.origin === "name") return false;
  return line.box && next.box ? onSameRow(line.box, next.box) : !line.box && !next.box;
}

function joined(pieces: Piece[]): Piece[] {
  const lines: Piece[] = [];
  for (const piece of pieces) {
    const line = lines.at(-1);
    if (!line || !continues(line, piece)) lines.push({ ...piece });
    else if (line.box && piece.box) {
      line.text += (leftOf(piece.box) - rightOf(line.box) > 2 ? " " : "") + piece.text;
      line.box = unionOf([line.box, piece.box]);
    } else line.text += ` ${piece.text}`;
  }
  return lines.map((line) => ({ ...line, text: tidy(line.text) })).filter(({ text }) => text);
}

const readable = (root: DomNode): DomNode[] => descendantsOf(root, ({ tag }) => !WITHOUT_PROSE.has(tag));

/** The text of a node that a person could see, one line a row. */
export const visibleTextOf = (node: DomNode): string =>
  joined(
    readable(node)
      .flatMap(piecesOf)
      .filter(({ origin }) => origin === "dom"),
  )
    .map(({ text }) => text)
    .join("\n");

/** Everything that a model might read on a page: its text, then its hidden text and accessible names. */
export function linesOf(root: DomNode): ScreenLine[] {
  const nodes = readable(root);
  const pieces = [...nodes.flatMap(piecesOf), ...nodes.flatMap(namesOf)];
  let block = -1;
  return (["dom", "hidden", "name"] as const).flatMap((origin) => {
    const lines = joined(pieces.filter((piece) => piece.origin === origin));
    return lines.map(({ text, box, block: owner }, at) => {
      if (owner !== lines[at - 1]?.block) block++;
      return { text, origin, box, block };
    });
  });
}
