/** One way to read a text, and the way back. A change keeps every length, so that spans and encodings stay aligned. */
export interface Layer {
  text: string;
  /** The outer text that would read as `changed`. */
  write(changed: string): string;
}

export type Codec = (text: string) => Layer;

/** Stands for bytes that are not text. No value is matched across it. */
export const GAP = "\0";

export const chained =
  (...codecs: Codec[]): Codec =>
  (text) =>
    codecs.reduce<Layer>(
      (outer, codec) => {
        const inner = codec(outer.text);
        return { text: inner.text, write: (changed) => outer.write(inner.write(changed)) };
      },
      { text, write: (changed) => changed },
    );

/** Reads each match of a pattern as a shorter text. Where `encode` cannot keep the length, the text is padded instead. */
export function substitution(
  pattern: RegExp,
  decode: (token: string) => string,
  encode: (changed: string, token: string) => string,
): Codec {
  return (text) => ({
    text: text.replace(pattern, decode),
    write(changed) {
      let [result, outer, inner] = ["", 0, 0];
      for (const { 0: token, index } of text.matchAll(pattern)) {
        const before = decode(token);
        const start = inner + index - outer;
        const after = changed.slice(start, start + before.length);
        const written = after === before ? token : encode(after, token);
        result +=
          changed.slice(inner, start) + (written.length === token.length ? written : after.padEnd(token.length));
        outer = index + token.length;
        inner = start + before.length;
      }
      return result + changed.slice(inner);
    },
  });
}

/** The bytes of a text that holds one byte in each character. */
export const asBytes = (text: string): Uint8Array => Uint8Array.from(text, (byte) => byte.charCodeAt(0));
