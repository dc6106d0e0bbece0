import { PASSWORD, type Place } from "../case.ts";

export interface Api {
  /** The resource as JSON text, or "" if there is none. */
  read(path: string): Promise<string>;
  has(path: string, text: string): Promise<boolean>;
  post(path: string, body: object, as?: string): Promise<void>;
}

export function apiOf({ url }: Place): Api {
  async function call(path: string, user: string, body?: object): Promise<string> {
    const response = await fetch(`${url}/api/v1${path}`, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { authorization: `Basic ${btoa(`${user}:${PASSWORD}`)}`, "content-type": "application/json" },
    });
    const text = await response.text();
    if (response.status === 404 && !body) return "";
    if (!response.ok) throw new Error(`${path}: ${response.status} ${text}`);
    return text;
  }
  return {
    read: (path) => call(path, "maya"),
    has: async (path, text) => (await call(path, "maya")).includes(text),
    post: async (path, body, as = "maya") => void (await call(path, as, body)),
  };
}
