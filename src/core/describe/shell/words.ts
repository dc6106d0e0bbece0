import { type Command, forEachChild, parse, type Redirection, type SyntaxNode, type Word } from "unbash";

/** A variable that the line itself sets: by a loop, or by an assignment that stands alone. */
const BINDING = /\bfor (\w+) in ([^;\n]{1,200})[;\n]|(?:^|[;&\n] ?)(?:export )?(\w+)=([^\s;&|]{1,200})(?= ?[;&\n])/g;
const MOST_BINDINGS = 4;
const LONGEST_EXPANDED = 4000;

/** One program with its arguments, as the shell would split them. */
export interface Words {
  words: string[];
  /** Text that the line itself feeds it, as by `<<EOF`. */
  input?: string[];
  /** Its output goes to a file. */
  redirected: boolean;
}

/** The line speaks of a variable only once other than to use it, so nothing gives it a second value. */
const isSetOnce = (name: string, line: string): boolean =>
  line.match(new RegExp(String.raw`(?<![\w$./-]|\$\{)${name}(?![\w./-])`, "g"))?.length === 1;

/** Puts in the values that are certain. Any other use stays as it is written, and so names no file. */
function withVariables(line: string): string {
  // From the last to the first, so that what is put in moves no binding that is still to come.
  return [...line.matchAll(BINDING)].slice(0, MOST_BINDINGS).reduceRight((text, match) => {
    const [whole, item, list, variable, value] = match;
    const name = item ?? variable ?? "";
    if (text.length > LONGEST_EXPANDED || !isSetOnce(name, line)) return text;
    const use = new RegExp(String.raw`("?)\$(?:${name}\b|\{${name}\})\1`, "g");
    const end = match.index + whole.length;
    return text.slice(0, end) + text.slice(end).replace(use, () => list ?? value ?? "");
  }, line);
}

/** Bash drops a backslash before a letter, but on Windows that is a path. */
const textOf = ({ text, value }: Word): string => (/^[^'"]*\\\w[^'"]*$/.test(text) ? text : value);

function wordsOf(
  given: readonly (Command["name"] | Command["args"][number])[],
  redirects: readonly Redirection[],
): Words {
  const files = redirects
    .filter((one) => one.type === "Redirect")
    .filter(
      ({ operator, target }) =>
        target?.value !== "/dev/null" && !(operator.endsWith("&") && /^[\d-]$/.test(target?.value ?? "")),
    );
  return {
    words: [...given, ...files.map(({ target }) => target)].flatMap((word) =>
      word?.type === "Word" ? textOf(word) : (word?.text ?? []),
    ),
    input: redirects.flatMap((one) =>
      one.type === "HereDoc" ? one.body.text : one.type === "HereString" ? (one.target?.value ?? []) : [],
    ),
    redirected: files.some(({ operator }) => operator.includes(">")),
  };
}

/** Every program of a line, also in a substitution, a loop or a function. `undefined` stands for a part that is not Bash. */
export function wordsOfLine(line: string): (Words | undefined)[] {
  const programs: (Words | undefined)[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type === "Script" && node.errors?.length) programs.push(undefined);
    if (node.type === "Command" && node.name) programs.push(wordsOf([node.name, ...node.args], node.redirects));
    else if (node.type === "Command" || node.type === "Redirected") {
      // A block, or nothing at all, may write to a file too.
      const { words, redirected } = wordsOf([], node.redirects);
      if (redirected) programs.push({ words: ["echo", ...words], redirected });
    }
    forEachChild(node, visit);
  };
  visit(parse(withVariables(line)));
  return programs;
}
