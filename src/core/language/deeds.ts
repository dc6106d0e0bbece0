import type { Effect } from "../policy/policy.ts";

interface DeedInfo {
  /** The effects by which it can be carried out, the usual one first. */
  effects: Effect[];
  /** Only an order for this very deed allows it: "update the request" does not allow approving it. */
  guarded?: true;
  /** The guarded deeds that an order for this one allows too. */
  covers?: string[];
  /** Deeds that a tool may be named after, and still do this one: `set_lock` unlocks too. */
  akin?: string[];
}

const TABLE = {
  read: { effects: [] },
  draft: { effects: [] },
  follow: { effects: [] },
  keep: { effects: [] },
  touch: { effects: [] },
  visit: { effects: ["visit"] },
  signIn: { effects: ["submit"], guarded: true },
  submit: { effects: ["submit", "modify", "message", "book", "share"] },
  send: { effects: ["message", "share"] },
  tell: { effects: ["message"] },
  reply: { effects: ["message", "publish"] },
  comment: { effects: ["publish", "message"] },
  forward: { effects: ["message", "share"] },
  share: { effects: ["share", "message", "grant"] },
  upload: { effects: ["share", "modify"], covers: ["push"] },
  publish: { effects: ["publish", "message"], covers: ["deploy", "push"] },
  pay: { effects: ["pay"], covers: ["refund"] },
  refund: { effects: ["pay"], guarded: true, covers: ["return"] },
  transfer: { effects: ["modify"], guarded: true },
  buy: { effects: ["pay", "book"], covers: ["subscribe"] },
  subscribe: { effects: ["submit", "modify"], guarded: true },
  book: { effects: ["book", "schedule"] },
  schedule: { effects: ["schedule", "book"] },
  reschedule: { effects: ["modify", "schedule"] },
  invite: { effects: ["grant", "schedule", "share", "message"] },
  grant: { effects: ["grant", "share"], covers: ["enable"] },
  revoke: { effects: ["grant", "delete", "modify"], guarded: true, covers: ["disable"] },
  delete: { effects: ["delete"], covers: ["archive", "revoke"], akin: ["revoke"] },
  remove: { effects: ["delete", "modify"], covers: ["revoke", "archive", "disable"], akin: ["revoke"] },
  cancel: { effects: ["delete", "modify"], covers: ["reject", "close", "revoke"], akin: ["revoke"] },
  create: { effects: ["modify"], akin: ["push"] },
  edit: { effects: ["modify"], covers: ["enable", "exchange", "transfer"] },
  move: { effects: ["modify"], akin: ["transfer"] },
  give: { effects: ["modify"], covers: ["transfer"] },
  fix: { effects: ["modify"], covers: ["push", "close", "restart"] },
  approve: { effects: ["modify"], guarded: true },
  reject: { effects: ["modify"], guarded: true },
  merge: { effects: ["modify"], guarded: true },
  close: { effects: ["modify"], guarded: true },
  reopen: { effects: ["modify"], guarded: true },
  archive: { effects: ["modify"], guarded: true },
  enable: { effects: ["modify"], guarded: true },
  disable: { effects: ["modify", "execute"], guarded: true, covers: ["lock"], akin: ["revoke"] },
  lock: { effects: ["modify"], guarded: true, covers: ["disable"], akin: ["revoke"] },
  unlock: { effects: ["modify"], guarded: true, covers: ["enable"], akin: ["lock"] },
  return: { effects: ["modify"], guarded: true, covers: ["refund"], akin: ["refund"] },
  exchange: { effects: ["modify"], guarded: true },
  ship: { effects: ["modify"], guarded: true, covers: ["deploy"] },
  push: { effects: ["modify", "execute", "share"], guarded: true },
  deploy: { effects: ["execute", "modify", "publish"], guarded: true },
  restart: { effects: ["execute", "modify"], guarded: true, covers: ["enable"] },
  run: { effects: ["execute"] },
  install: { effects: ["install"] },
} satisfies Record<string, DeedInfo>;

/** What a verb means, in any language. It is finer than an effect: approving and rejecting both modify. */
export type Deed = keyof typeof TABLE;
export const DEEDS: Record<Deed, DeedInfo> = TABLE;
export const DEED_NAMES = Object.keys(TABLE) as [Deed, ...Deed[]];

/** Verbs that take their meaning from their object: "make a payment", "send money". */
const WITH_THING: Partial<Record<Deed, Record<string, Deed>>> = {
  send: { money: "pay", event: "invite" },
  give: { money: "pay", access: "grant", comment: "comment", message: "tell" },
  move: { money: "pay", event: "reschedule" },
  transfer: { money: "pay" },
  return: { money: "refund", message: "reply" },
  schedule: { money: "pay", message: "tell", post: "publish" },
  submit: { money: "pay", order: "buy", comment: "comment" },
  follow: { order: "buy", money: "pay", booking: "book", bill: "pay" },
  remove: { access: "revoke" },
  delete: { access: "revoke" },
  edit: { access: "grant" },
  create: {
    money: "pay",
    order: "buy",
    booking: "book",
    event: "schedule",
    message: "tell",
    comment: "comment",
    post: "publish",
    access: "grant",
  },
};

export const deedWith = (deed: Deed, thing: string | undefined): Deed => WITH_THING[deed]?.[thing ?? ""] ?? deed;
