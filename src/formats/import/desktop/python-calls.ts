import { LiteralError, LiteralReader } from "../literal.ts";

export interface PythonCall {
  name: string;
  positional: unknown[];
  named: Record<string, unknown>;
  /** Where the call begins in the source. */
  start: number;
}

/** Comments, docstrings, code fences, separators, and the imports that the calls need. */
const INERT =
  /#.*|"""[\s\S]*?"""|'''[\s\S]*?'''|```\w*|;|import (?:pyautogui|pyperclip|time)(?:, *(?:pyautogui|pyperclip|time))* *(?=[;#\r\n]|$)/y;
const CALLEE = /[A-Za-z_][\w.]*(?= *\()/y;
const KEYWORD = /[A-Za-z_]\w*(?= *=)/y;
const END_OF_STATEMENT = /[ \t]*(?:[;\r\n]|#.*|```|$)/y;

/** Numbers with signs between them, as in `100 + 280/2`. */
const ARITHMETIC = /-?\d+(?:\.\d+)?(?: *(?:\/\/|[-+*/]) *\d+(?:\.\d+)?){1,20}(?= *[,)])/y;

function productOf(term: string): number {
  const [first = "", ...others] = term.split(/(?=[*]|(?<!\/)\/)/);
  return others.reduce((sofar, factor) => {
    const number = Number(factor.replace(/^[*/]+/, ""));
    if (factor.startsWith("*")) return sofar * number;
    return factor.startsWith("//") ? Math.floor(sofar / number) : sofar / number;
  }, Number(first));
}

function readArgument(reader: LiteralReader): unknown {
  const sum = reader.done ? undefined : reader.match(ARITHMETIC)?.replaceAll(" ", "");
  if (!sum) return reader.value();
  const terms = [...sum.matchAll(/((?<=.)[-+])?(-?[^-+]+)/g)];
  return terms.reduce((total, [, sign, term = ""]) => total + (sign === "-" ? -1 : 1) * productOf(term), 0);
}

function readCall(reader: LiteralReader): PythonCall {
  const start = reader.position;
  const name = reader.match(CALLEE);
  if (!name || !reader.take("(")) throw new LiteralError("expected a call");
  const positional: unknown[] = [];
  const named: [string, unknown][] = [];
  reader.each(")", () => {
    const keyword = reader.match(KEYWORD);
    if (keyword && reader.take("=")) named.push([keyword, readArgument(reader)]);
    else positional.push(readArgument(reader));
  });
  if (reader.match(END_OF_STATEMENT) === undefined) throw new LiteralError("expected the end of the statement");
  return { name, positional, named: Object.fromEntries(named), start };
}

/** The plain calls with literal arguments that a Python source begins with, and the `rest`, from the first other statement. */
export function readPythonCalls(source: string): { calls: PythonCall[]; rest: string } {
  const reader = new LiteralReader(source);
  const calls: PythonCall[] = [];
  while (!reader.done) {
    const start = reader.position;
    try {
      if (!reader.match(INERT)) calls.push(readCall(reader));
    } catch (error) {
      if (error instanceof LiteralError) return { calls, rest: source.slice(start) };
      throw error;
    }
  }
  return { calls, rest: "" };
}
