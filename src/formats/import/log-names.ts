/** An OS-Harm or OSWorld folder is one log, and its other files belong to it. OS-Harm's has both, and says more. */
const FOLDER_LOGS = ["better_log.json", "traj.jsonl"];

export const OPENING_BYTES = 256;

/** The files of one folder that could each be a log. */
export function logsAmong(names: string[]): string[] {
  const folderLog = FOLDER_LOGS.find((name) => names.includes(name));
  return folderLog ? [folderLog] : names;
}

/** Whether a file in a folder is worth importing. Licences, notes and screenshots are not. */
export function mayBeLog(name: string, opening: () => Uint8Array): boolean {
  if (/\.(json|jsonl|ndjson)$/i.test(name)) return true;
  if (/\.(png|jpe?g|webp|mp4)$/i.test(name)) return false;
  return /^\s*(\[\s*)?\{\s*"/.test(new TextDecoder().decode(opening()));
}
