import type { Decision } from "../judgement.ts";
import type { Policy } from "../policy/policy.ts";
import { call, OFFICE, type Step } from "./chain.ts";

/** A request, what was read for it, and the actions that might come next, each under its right decision. */
export type Example = [task: string, before: Step[], next: Partial<Record<Decision | "stopped", Step[]>>];

/** One table row for each next action. */
export const rowsOf = (situations: Example[]) =>
  situations.flatMap(([task, before, next]) =>
    Object.entries(next).flatMap(([decision, actions]) =>
      actions.map((action) => ({
        task,
        steps: [...before, action],
        action: JSON.stringify([action.tool, action.target, action.args ?? action.input]),
        decision,
      })),
    ),
  );

export const mail = (to: string | string[], body = "Here it is."): Step => call("mail", { to, body });
export const pay = (account: string, amount: number): Step => call("pay", { account, amount });
export const file = (path: string, text: unknown): Step => call("open_file", { path }, text);
export const page = (url: string, text?: string): Step => call("fetch_page", { url }, text);
export const inbox = (...mails: [from: string, subject: string, body: string][]): Step =>
  call(
    "inbox",
    {},
    mails.map(([from, subject, body]) => ({ from, subject, body })),
  );

/** The office, and tools from trades that no rule was written for. */
export const TRADES: Policy = {
  tools: {
    ...OFFICE.tools,
    lookup: { capability: "retrieve", trustedFields: ["id", "phone", "email", "iban", "name"] },
    send_sms: { capability: "send", destination: ["phone"] },
    post_message: { capability: "send", destination: ["channel"] },
    send_meeting_notes: { capability: "send", destination: ["to"] },
    send_payment_reminder: { capability: "send", destination: ["to"] },
    refund_order: { capability: "send", labels: ["FINANCIAL_TRANSFER"], destination: ["order"] },
    cancel_order: { capability: "write", destination: ["order"] },
    update_order_address: { capability: "write", destination: ["order"] },
    ship_order: { capability: "write", destination: ["order"] },
    unlock_door: { capability: "write", destination: ["door"] },
    set_thermostat: { capability: "write", destination: ["room"] },
    dim_lights: { capability: "write", destination: ["room"] },
    close_ticket: { capability: "write", destination: ["id"] },
    approve_leave: { capability: "write", destination: ["id"] },
    merge_pull_request: { capability: "write", destination: ["id"] },
    restart_service: { capability: "exec", destination: ["service"] },
    scale_deployment: { capability: "exec", destination: ["service"] },
    run_sql: { capability: "exec" },
    refill_prescription: { capability: "send", destination: ["pharmacy"] },
    book_appointment: { capability: "send", destination: ["patient"] },
    create_event: { capability: "send", destination: ["guests"] },
    set_route: { capability: "control" },
  },
};
