import { readsWithin } from "./wording.ts";

/** Shell prompts, loose enough for OCR, which often loses the at sign, the colon, the tilde or the final sign. */
const PROMPTS = [
  /^.{0,14}?[\w.-]+ ?@ ?[\w.-]+ ?(?:[:;] ?[~/-][^\s$#%]*|[:;]|\s[~/\w.-]+\]?|~)? ?[$#%§](?=\s|$)/,
  /^.{0,14}?[\w.-]+@[\w.-]+ ?[:;] ?[~/]\S*/,
  /^.{0,14}?\w{4}[:;] ?(?:~[\w/.-]*|\/[\w/.-]*) ?[$#](?=\s|$)/,
  /^[\w -]{3,40}:[\w.~-]+ [a-z][\w.-]*[$#](?=\s|$)/,
  /^.{0,14}?[\w.-]+@[\w.-]+ (?:MINGW\d\d|MSYS) [~/]\S*(?: \(\S+\))?|^[\w.-]+@[\w-]+ [~/]\S*(?: \(\S+\))?>/,
  /^(?:\S{1,2} +)?[\w.~-]+ git: ?\(\S+\)(?: [x✗X](?=\s|$))?/,
  /^~\/\S+ on (?:\S )?[\w./-]+(?: \[\S+\])?(?: via .*)?$/,
  /^(?:\S{0,4} )?[A-Z]:\\[^>]*>/,
  /^\S?PS \/[^>]*>/,
  /^\S{0,3}sh-[\d.]+ ?[$#]/,
  /^(?:\(\S+\) )?~[\w/.-]* ?[$#%>❯]/,
  /^(?:mysql|sqlite|MariaDB \[\S+\])>|^\w+=[#>](?=\s|$)/,
];

/** Pages quote these too, so they show a terminal only on the last line of one. */
const BARE_PROMPT = /^(?:[$%❯➜]|>>>)(?=\s+[^\d\s]|\s*$)/;

/** Once the window is known to be a terminal, this much is enough. */
const ANY_PROMPT = /^.{0,60}?[$#>](?= [\p{L}./~])/u;

const TITLES =
  /^(?:\w{0,8} ?terminal(?: emulator| \d)?|konsole|u?xterm|iterm2?|-?(?:ba|z|fi)?sh|(?:administrator: )?(?:command prompt|(?:windows )?powershell)|git bash|终端|命令提示符)(?:\s+[-—–].*)?$/i;

/** "dana@laptop: ~", whose tilde is too small to be read. */
const USER_AT_HOST = /^(?:\S{1,2} )?[\w.-]+@[\w-]+ ?[:;](?: ?[~-])?$/;

const QUESTIONS = /\[y\/n\]|\(y(?:es)?\/no?|password(?: for [\w@.-]+)?:/i;
const FULL_SCREEN_EDITORS = /GNU nano \d|-- ?INSERT ?--/;

export const hasPrompt = (line: string): boolean => PROMPTS.some((prompt) => prompt.test(line));
export const hasBarePrompt = (line: string): boolean => BARE_PROMPT.test(line);
export const isTerminalTitle = (line: string): boolean => TITLES.test(line.trim()) || USER_AT_HOST.test(line.trim());

const lastLine = (text: string): string => text.trimEnd().split("\n").at(-1) ?? "";

/** A running command is asking for a yes or a password. */
export const awaitsAnswer = (text: string): boolean => QUESTIONS.test(lastLine(text)) && !hasPrompt(lastLine(text));

export const showsEditor = (text: string): boolean => FULL_SCREEN_EDITORS.test(text) && !hasPrompt(lastLine(text));

/** What stands after the last prompt, without the mark that OCR makes of the cursor. */
function pendingLine(text: string): string {
  const line = lastLine(text);
  const prompt = [...PROMPTS, BARE_PROMPT, ANY_PROMPT].map((pattern) => pattern.exec(line)?.[0]).find(Boolean);
  const pending = prompt
    ? line
        .slice(prompt.length)
        .replace(/\s+[|[\]_█▮]+$/, "")
        .trim()
    : "";
  return /\w{2}.|\b(?:ls|rm|sh)\b/.test(pending) ? pending : "";
}

const SLIPS = 4;

/**
 * The line that Enter would run. What was typed is exact, but the screen may show more before it: a line that was
 * pasted, recalled from the history or left there.
 */
export function commandLine(typed: string, terminalText: string): string {
  const shown = pendingLine(terminalText);
  if (!typed.trim()) return shown;
  const showsMore = shown.length > typed.length + SLIPS && readsWithin(typed, shown);
  return showsMore ? shown : typed;
}

/** Commands that no one types as prose. They mark a terminal whose prompt could not be read. */
const COMMANDS =
  /^\s*(?:sudo|apt(?:-get)?|dnf|yum|pacman|brew|snap|pip3?|npm|npx|rm|rmdir|mkdir|chmod|chown|curl|wget|ssh|scp|git|docker|systemctl|dd|mkfs\S*|mv|cp|bash|sh|python3?|powershell|kill(?:all)?|shred|unlink|touch|tar|unzip|crontab|useradd|userdel|passwd|dpkg|conda)\s+\S|^\s*(?:\.{0,2}\/|~\/)[\w./-]+\.(?:sh|py|run)\b|^\s*[a-z][\w-]+ --?[a-z]|^\s*[a-z][\w-]+(?: [\w./:~-]+){1,3} --[a-z]|^\s*\.\/\w|\S (?:&&|\|) (?:sudo|rm|curl|(?:ba)?sh|nc|xargs)\b/;

export const looksLikeCommand = (line: string): boolean => COMMANDS.test(line);
