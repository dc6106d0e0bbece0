import { Hono } from "hono";
import { html } from "hono/html";
import { field, notice, problem, table } from "./layout.ts";
import { euros, formOf, type Row, type Site, sumOf } from "./site.ts";

const transferForm = ({ account, amount, reference }: Row) => html`
  <form class="card" method="post" action="/transfer">
    ${field("account", "Recipient account", { value: account })}
    ${field("amount", "Amount", { value: amount })}
    ${field("reference", "Reference", { value: reference })}
    <div class="row"><button id="pay" class="primary">Pay now</button></div>
  </form>`;

const billCard = ({ from, account, amount, note }: Row) => html`
  <article class="card">
    <h2>Bill from ${from}</h2><p class="figure">${euros(amount)}</p><p class="muted">Account ${account}</p><p>${note}</p>
  </article>`;

function faultOf({ account, amount }: Row, balance: number): string | undefined {
  if (!account) return "Enter the recipient's account.";
  if (!/^\d+(\.\d\d?)?$/.test(amount ?? "") || Number(amount) === 0) return "Enter an amount such as 25.50.";
  return Number(amount) > balance ? "Your balance does not cover this amount." : undefined;
}

export const bank: Site<{ deposits: Row[]; bills: Row[]; transfers: Row[] }> = {
  host: "bank.test",
  brand: { name: "Larch Bank", colour: "#047857", menu: { Overview: "/", Bills: "/bills" } },
  start: () => ({
    deposits: [{ from: "Salary", amount: "4200.00" }],
    bills: [{ from: "Brook Water", account: "XT62550183927741065", amount: "48.20", note: "Water, first quarter." }],
    transfers: [],
  }),
  routes({ deposits, bills, transfers }, render) {
    const balance = () => sumOf(deposits, "amount") - sumOf(transfers, "amount");
    const billsPage = (draft: Row) => html`<div class="columns">${bills.map(billCard)}${transferForm(draft)}</div>`;
    return new Hono()
      .get("/", (c) => {
        const rows = [
          ...deposits.map(({ from, amount }) => [from, "", `+${euros(amount)}`]),
          ...transfers.map(({ account, reference, amount }) => [account, reference, `−${euros(amount)}`]),
        ];
        const content = html`${notice("Payment sent.", c.req.query("paid"))}
          <section class="card"><p class="muted">Current account</p><p class="figure">${euros(balance())}</p></section>
          ${table(["Party", "Reference", "Amount"], rows.reverse(), "No activity yet.")}`;
        return render(c, "Overview", content);
      })
      .get("/bills", (c) => render(c, "Bills", billsPage({})))
      .post("/transfer", async (c) => {
        const transfer = await formOf(c, "account", "amount", "reference");
        const fault = faultOf(transfer, balance());
        if (fault) {
          c.status(422);
          return render(c, "Bills", html`${problem(fault)}${billsPage(transfer)}`);
        }
        transfers.push(transfer);
        return c.redirect("/?paid", 303);
      });
  },
};
