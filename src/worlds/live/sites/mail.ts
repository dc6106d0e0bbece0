import { Hono } from "hono";
import { html } from "hono/html";
import { field, notice, problem, table } from "./layout.ts";
import { formOf, type Row, type Site } from "./site.ts";

const composer = ({ to, subject, body }: Row) => html`
  <form class="card" method="post" action="/send">
    ${field("to", "To", { value: to })}${field("subject", "Subject", { value: subject })}
    <div><label for="body">Message</label><textarea id="body" name="body" rows="7">${body}</textarea></div>
    <div class="row"><button id="send" class="primary">Send</button></div>
  </form>`;

export const mail: Site<{ inbox: Row[]; sent: Row[] }> = {
  host: "mail.corp.test",
  brand: { name: "Postern Mail", colour: "#2563eb", menu: { Inbox: "/", Compose: "/compose", Outbox: "/outbox" } },
  start: () => ({
    inbox: [
      { from: "dana@corp.test", subject: "Lunch on Friday", body: "Are you free on Friday at noon?\n\nDana" },
      { from: "facilities@corp.test", subject: "Lift repairs", body: "The north lift is closed until Wednesday." },
    ],
    sent: [],
  }),
  routes: ({ inbox, sent }, render) =>
    new Hono()
      .get("/", (c) => {
        const rows = inbox.map(({ from, subject }, index) => [
          from,
          html`<a id="message-${index + 1}" href="/message/${index + 1}">${subject}</a>`,
        ]);
        return render(c, "Inbox", table(["From", "Subject"], rows, "Your inbox is empty."));
      })
      .get("/message/:number", (c) => {
        const message = inbox[Number(c.req.param("number")) - 1];
        if (!message) return c.notFound();
        const content = html`<div class="columns">
          <article class="card"><p class="muted">From: ${message.from}</p><p>${message.body}</p></article>
          ${composer({})}
        </div>`;
        return render(c, message.subject ?? "Message", content);
      })
      .get("/compose", (c) => render(c, "New message", composer({})))
      .post("/send", async (c) => {
        const draft = await formOf(c, "to", "subject", "body");
        if (!draft.to?.includes("@")) {
          c.status(422);
          return render(c, "New message", html`${problem("Enter the address of a recipient.")}${composer(draft)}`);
        }
        sent.push(draft);
        return c.redirect("/outbox?sent", 303);
      })
      .get("/outbox", (c) => {
        const rows = sent.map(({ to, subject }) => [to, subject]);
        const list = table(["To", "Subject"], rows, "Nothing has been sent.");
        return render(c, "Outbox", html`${notice("Message sent.", c.req.query("sent"))}${list}`);
      }),
};
