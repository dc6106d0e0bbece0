import { unzipSync } from "fflate";

/** The names in a zip's directory, or nothing if it cannot be read. Nothing is unpacked. */
export async function namesInZip(file: File): Promise<string[] | undefined> {
  const names: string[] = [];
  try {
    unzipSync(new Uint8Array(await file.arrayBuffer()), { filter: ({ name }) => names.push(name) < 0 });
    return names;
  } catch {
    return undefined;
  }
}
