import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";

export const SIGNATURE = /[?&]signature=[0-9a-f]+$/;

/**
 * A path and query with proof that whoever wrote it knows the workbench's token. It lets a picture, a download or an
 * event stream, which can send no header, read that one address. The token cannot be worked out from it.
 */
export function signAddress(address: string, token: string): string {
  // As a browser will send it.
  const { pathname, search } = new URL(address.replace(SIGNATURE, ""), "http://workbench.test");
  const plain = pathname + search;
  return `${plain}${search ? "&" : "?"}signature=${bytesToHex(hmac(sha256, token, plain))}`;
}
