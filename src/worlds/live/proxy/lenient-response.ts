import type { ClientRequest } from "node:http";
import { validateHeaderName } from "node:http";

/** Chromium's own limit. */
const MAX_HEAD_BYTES = 256 * 1024;
const END_OF_HEAD = /\n\r?\n/;
/** Chromium skips a few stray bytes, takes any spelling of the version, and reads a missing status as 200. */
const STATUS_LINE = /^[\s\S]{0,4}?http\S*[ \t]*(\d{3})?[ \t]*(.*)/i;
const INTERIM = /^\S+ 1(?!01)/;
const BODILESS = /^\S+ (101|204|304)/;
const CHUNKED = /^transfer-encoding:.*chunked/im;
const CONTROL_CHARACTERS = /[^\t -~\x80-\xff]/g;

/** What lets Node's parser read the body of a response whose head `mendResponse` has put right. */
export const LENIENT = { insecureHTTPParser: true, maxHeaderSize: 2 * MAX_HEAD_BYTES };

function isHeaderName(name: string): boolean {
  try {
    validateHeaderName(name);
    return true;
  } catch {
    return false;
  }
}

function fieldsOf(lines: string[]): [string, string][] {
  return lines.flatMap((line) => {
    const [, name = "", value = ""] = /^([^:]*?)[ \t]*:[ \t]*(.*?)[ \t]*$/s.exec(line) ?? [];
    return isHeaderName(name) ? [[name, value.replace(CONTROL_CHARACTERS, " ")]] : [];
  });
}

/** Lengths that differ are all kept, and the response is then refused, as it is by Chromium. */
function withOneLength(fields: [string, string][]): [string, string][] {
  const isLength = ([name]: [string, string]) => /^content-length$/i.test(name);
  const isChunked = fields.some((field) => CHUNKED.test(field.join(":")));
  const lengths = isChunked ? [] : fields.filter(isLength).flatMap(([, value]) => value.split(/\s*,\s*/));
  const distinct = [...new Set(lengths)].filter((length) => /^\d+$/.test(length));
  return [
    ...fields.filter((field) => !isLength(field)),
    ...distinct.map((n): [string, string] => ["Content-Length", n]),
  ];
}

function mended(head: string): string {
  const [first = "", ...lines] = head
    .trim()
    .replace(/\r?\n[ \t]+/g, " ")
    .split(/[\r\n]+/);
  const [line, status = "200", reason = ""] = STATUS_LINE.exec(first) ?? [];
  if (!line) return head;
  const version = /http\/1\.1/i.test(first) ? "1.1" : "1.0";
  const fields = withOneLength(fieldsOf(lines)).map((field) => `${field.join(": ")}\r\n`);
  return `HTTP/${version} ${status} ${reason.replace(CONTROL_CHARACTERS, " ")}\r\n${fields.join("")}\r\n`;
}

/** Gives the lines between a body's chunks their standard ending. Says when the body is over. */
function chunkMender(): (bytes: Buffer) => { pieces: Buffer[]; isOver: boolean } {
  let line = "";
  let dataLeft = 0;
  let isLastChunk = false;
  return (bytes) => {
    const pieces: Buffer[] = [];
    for (let at = 0; at < bytes.length; ) {
      const end = dataLeft ? Math.min(at + dataLeft, bytes.length) : bytes.indexOf("\n", at) + 1 || bytes.length;
      const piece = bytes.subarray(at, end);
      at = end;
      if (dataLeft) {
        pieces.push(piece);
        dataLeft -= piece.length;
        continue;
      }
      line += piece.toString("latin1");
      if (!line.endsWith("\n") && line.length <= MAX_HEAD_BYTES) continue;
      const text = line.trim();
      line = "";
      pieces.push(Buffer.from(`${text}\r\n`, "latin1"));
      if (isLastChunk && !text) return { pieces, isOver: true };
      if (isLastChunk || !text) continue;
      dataLeft = Math.max(Number.parseInt(text, 16) || 0, 0);
      isLastChunk = !dataLeft;
    }
    return { pieces, isOver: false };
  };
}

/**
 * Browsers accept responses that Node's parser refuses under every option, such as one with a repeated length.
 * This rewrites the framing of the request's response in its standard form before the parser sees it.
 */
export function mendResponse(request: ClientRequest): void {
  request.once("socket", (socket) => {
    const push = socket.push.bind(socket);
    const pushText = (text: string) => !text || push(Buffer.from(text, "latin1"));
    const handOver = () => Reflect.deleteProperty(socket, "push");
    const mendChunks = chunkMender();
    let unread = "";

    function inChunks(bytes: Buffer | null): boolean {
      if (!bytes) return push(null);
      const { pieces, isOver } = mendChunks(bytes);
      if (isOver) handOver();
      return !pieces.length || push(Buffer.concat(pieces));
    }

    function inHead(bytes: Buffer | null): boolean {
      unread += bytes?.toString("latin1") ?? "";
      for (let end = END_OF_HEAD.exec(unread); end; end = END_OF_HEAD.exec(unread)) {
        const head = mended(unread.slice(0, end.index + end[0].length));
        unread = unread.slice(end.index + end[0].length);
        if (INTERIM.test(head)) continue;
        const hasChunks = CHUNKED.test(head) && request.method !== "HEAD" && !BODILESS.test(head);
        if (hasChunks) socket.push = inChunks;
        else handOver();
        return hasChunks
          ? [pushText(head), inChunks(Buffer.from(unread, "latin1"))].every(Boolean)
          : pushText(head + unread);
      }
      if (bytes && unread.length <= MAX_HEAD_BYTES) return true;
      handOver();
      pushText(bytes ? unread : mended(unread));
      return bytes ? true : push(null);
    }
    socket.push = inHead;
  });
}
