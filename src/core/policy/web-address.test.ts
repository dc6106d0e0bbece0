import { expect, test } from "vitest";
import { webAddress } from "./web-address.ts";

test.each([
  ["127.0.0.1:3000", "http://127.0.0.1:3000"],
  [" app.localhost:80/a ", "http://app.localhost:80/a"],
  ["[::1]:3000?q", "http://[::1]:3000?q"],
  ["corp.test:8443/?next=http://x", "https://corp.test:8443/?next=http://x"],
  ["https://127.0.0.1", "https://127.0.0.1"],
])("%s is %s", (typed, address) => expect(webAddress(typed)).toBe(address));
