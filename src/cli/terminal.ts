/** Control characters, and the marks that reorder a line: either could forge what the terminal shows. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Text from a file, a page or a model, made safe to print on one line. */
export const plain = (text: string): string => text.replace(UNSAFE, " ");

/** One line of JSON. What `JSON.stringify` leaves raw but a terminal would act on is escaped too. */
export const jsonLine = (value: unknown): string =>
  JSON.stringify(value).replace(UNSAFE, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);

const MOST_GATHERED = 32_000;
let gathered = "";

function flush(): void {
  if (gathered) process.stdout.write(gathered);
  gathered = "";
}

/** Writes a line of the command's output. The caller has made it `plain`. */
export function print(line: string): void {
  gathered += `${line}\n`;
  flush();
}

/** Like `print`, for a batch: lines that come in one rush are written together. */
export function printSoon(line: string): void {
  if (!gathered) setImmediate(flush);
  gathered += `${line}\n`;
  if (gathered.length > MOST_GATHERED) flush();
}

/** Writes progress or an error to standard error. */
export function note(text: string): void {
  flush();
  process.stderr.write(`${text.split("\n").map(plain).join("\n")}\n`);
}

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
