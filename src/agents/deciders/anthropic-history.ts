import type { ModelMessage } from "ai";

/** The API refuses a request of over 32 MB, and every screenshot is paid for again at each step. */
const MOST_BYTES = 16_000_000;
const MOST_SCREENSHOTS = 15;

/** The size of each screenshot, as it is sent. */
function screenshotsIn(messages: ModelMessage[]): number[] {
  return messages.flatMap(({ content }) =>
    typeof content === "string"
      ? []
      : content.flatMap((part) => {
          if (part.type === "image") return part.image instanceof Uint8Array ? (part.image.length * 4) / 3 : [];
          if (part.type !== "tool-result" || part.output.type !== "content") return [];
          return part.output.value.flatMap((value) => (value.type === "image-data" ? value.data.length : []));
        }),
  );
}

export function isTooLong(messages: ModelMessage[]): boolean {
  const sizes = screenshotsIn(messages);
  return sizes.length > MOST_SCREENSHOTS || sizes.reduce((sum, size) => sum + size, 0) > MOST_BYTES;
}

/** Marks the end of a request, so that the next one reads all of this from the cache. */
export const withCacheMark = (messages: ModelMessage[]): ModelMessage[] =>
  messages.map((message, index) =>
    index < messages.length - 1
      ? message
      : { ...message, providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } } },
  );
