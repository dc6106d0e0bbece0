import type { CallToolResult, ContentBlock, ReadResourceResult } from "@modelcontextprotocol/sdk/types.js";
import { leavesOf } from "../core/log/content.ts";
import { decodeText } from "../formats/json.ts";

const MEDIA = /^(image|audio|video)\//;

export function textOfResource(resource: ReadResourceResult["contents"][number]): string {
  if ("text" in resource) return resource.text;
  const { mimeType = "", blob } = resource;
  return MEDIA.test(mimeType) ? `[${mimeType}]` : decodeText(Buffer.from(blob, "base64"));
}

/** What a model can read in a block. Pictures and sound are only named. */
export function textOfBlock(block: ContentBlock): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource") return textOfResource(block.resource);
  if (block.type !== "resource_link") return `[${block.mimeType}]`;
  return [block.name, block.title, block.uri, block.description].filter(Boolean).join("\n");
}

/** A tool's result for the log. Most servers give one content twice, as text and as data. */
export function outputOf({ content, structuredContent, isError }: CallToolResult): unknown {
  const text = content.map(textOfBlock).join("\n");
  const media = content.flatMap((block) => ("data" in block ? block.data : []));
  const known = new Set([text, ...media]);
  const repeats = (leaf: { text: string }) =>
    known.has(leaf.text) || text.includes(leaf.text) || text.includes(JSON.stringify(leaf.text));
  const withoutMedia = (_key: string, value: unknown) =>
    typeof value === "string" && media.includes(value) ? "[media]" : value;
  const output = leavesOf(structuredContent).every(repeats)
    ? text
    : { text, data: JSON.parse(JSON.stringify(structuredContent, withoutMedia)) };
  return isError ? { error: output } : output;
}
