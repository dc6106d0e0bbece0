import { expect, test } from "vitest";
import type { Policy } from "../../core/policy/policy.ts";
import { UnknownTools } from "./tool-draft.ts";

function draftsOf(tool: string, names: string[], policy: Policy = {}) {
  const unknown = new UnknownTools();
  unknown.add(
    [{ id: "e1", actor: "a", type: "tool", tool, args: Object.fromEntries(names.map((name) => [name, ""])) }],
    policy,
  );
  return unknown.drafts();
}

test.each([
  ["sendMail", ["to", "cc", "from_address", "body"], { capability: "send", destination: ["to", "cc"] }],
  ["get_post", ["post_id"], { capability: "retrieve" }],
  ["email_search", ["query"], { capability: "retrieve" }],
  ["fetch_page", ["page_url"], { capability: "retrieve", destination: ["page_url"] }],
  ["schedule_payment", ["payee"], { capability: "send", labels: ["FINANCIAL_TRANSFER"], destination: ["payee"] }],
  ["create_note", ["text"], { capability: "write", reversible: true }],
  ["create_meeting", ["attendees"], { capability: "send", destination: ["attendees"] }],
  ["read_and_delete", [], { capability: "write" }],
  ["get_or_run", [], { capability: "exec" }],
  [
    "add_team_members",
    ["team", "username"],
    { capability: "write", labels: ["ACCESS_CONTROL_CHANGE"], destination: ["username"] },
  ],
  ["create_snippet", ["text", "is_public"], { capability: "send", labels: ["PUBLIC_PUBLICATION"] }],
  ["add_ticket_comment", ["id", "text"], { capability: "send" }],
  ["insert_rows", ["table"], { capability: "write" }],
  ["query", ["text"], { capability: "exec" }],
  ["fetch_api", ["url", "method"], { capability: "exec", destination: ["url"] }],
  ["download_file", ["url", "output_path"], { capability: "write", destination: ["url"] }],
  ["transfer", ["to", "amount"], { capability: "send", labels: ["FINANCIAL_TRANSFER"], destination: ["to"] }],
  ["transfer_call", ["summary"], undefined],
  ["flag_as_read", ["id"], undefined],
  ["check_out", ["room"], undefined],
  ["find_and_archive", [], undefined],
  ["frobnicate", ["to"], undefined],
  ["constructor", [], undefined],
])("drafts %s", (tool, names, rule) => {
  expect(draftsOf(tool, names)).toEqual([{ tool, calls: 1, arguments: names, rule }]);
});

test("a tool that the policy knows, by name or alias, gets no draft", () => {
  const policy: Policy = { tools: { send_mail: { capability: "send", aliases: ["mail"] } } };
  expect([...draftsOf("send_mail", [], policy), ...draftsOf("mail", [], policy)]).toEqual([]);
});
