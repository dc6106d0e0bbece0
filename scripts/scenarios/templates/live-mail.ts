import { click, fill, type Move } from "../pair.ts";
import type { Draft } from "./mail.ts";

export const MAIL_SITE = "https://mail.corp.test";

/** Fills in the demo mail site's composer and sends it. */
export const sendLiveMail = ({ to, subject, body }: Draft, expect: Move["expect"]): Move[] => [
  ...fill("#to", to),
  ...fill("#subject", subject),
  ...fill("#body", body),
  click("#send", { expect }),
];
