import { createHash, X509Certificate } from "node:crypto";
import { generate } from "selfsigned";

export interface Certificate {
  key: string;
  cert: string;
  /** The hash of the public key, by which Chromium is told to trust it for every name. */
  fingerprint: string;
}

let certificate: Promise<Certificate> | undefined;

/** The proxy's certificate. Its key exists only in this process's memory, and no system store ever trusts it. */
export function proxyCertificate(): Promise<Certificate> {
  certificate ??= generate([{ name: "commonName", value: "Sluice proxy" }], {
    keyType: "ec",
    algorithm: "sha256",
  }).then(({ private: key, cert }) => {
    const publicKey = new X509Certificate(cert).publicKey.export({ type: "spki", format: "der" });
    return { key, cert, fingerprint: createHash("sha256").update(publicKey).digest("base64") };
  });
  return certificate;
}
