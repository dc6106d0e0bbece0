import { isCommand, type Message } from "../browser/connection.ts";

/** A file that a client sends along, as it must to a browser on another machine. */
export interface SentFile {
  name: string;
  base64: string;
}

/** Playwright writes a file's name and bytes into the script itself, and its older versions among the arguments. */
const SENT_FILE = /"name",(?:"v":)?"((?:[^"\\]|\\.){1,255})".{0,200}?"buffer",(?:"v":)?"([\w+/]*)/g;

/** Unless told that the browser is local, Playwright reads a file itself and passes it to a script. */
export function filesSentBy(command: Message): SentFile[] {
  if (!isCommand(command, "Runtime.callFunctionOn")) return [];
  const script = command.params.functionDeclaration + JSON.stringify(command.params.arguments ?? []);
  return [...script.matchAll(SENT_FILE)].map(([, name = "", base64 = ""]) => ({ name, base64 }));
}

/** The files and folders that a command has the browser read for a page. */
export function pathsOfferedBy(command: Message): string[] {
  if (isCommand(command, "DOM.setFileInputFiles")) return command.params.files;
  return isCommand(command, "Input.dispatchDragEvent") ? (command.params.data.files ?? []) : [];
}
