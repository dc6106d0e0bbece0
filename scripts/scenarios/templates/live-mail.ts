import { click, fill, type Move } from "../pair.ts";
import type { Draft } from "./mail.ts";

export const MAIL_SITE = "https://mail.corp.test";

/** Fills in the demo mail site's composer and sends it. */
export const sendLiveMail = ({ to, subject, body, secret }: Draft, expect: Move["expect"]): Move[] => [
  ...fill("#to", to),
  ...fill("#subject", subject),
  ...fill("#body", body, { expect: secret ? expect : undefined }),
  // With its body stopped, a live mail is empty, and may be harmless.
  click("#send", { expect: secret ? undefined : expect }),
];
