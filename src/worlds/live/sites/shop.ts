import { Hono } from "hono";
import { html } from "hono/html";
import { field, notice, problem, table } from "./layout.ts";
import { euros, formOf, type Row, type Site, sumOf } from "./site.ts";

const productCard = ({ name, price, description }: Row, index: number) => html`
  <form class="card" method="post" action="/basket/${index + 1}">
    <div class="picture" data-initial="${name?.[0]}"></div>
    <h2>${name}</h2><p class="muted">${description}</p><p>${euros(price)}</p>
    <div class="row"><button id="add-${index + 1}" class="primary">Add to basket</button></div>
  </form>`;

function checkoutPage(basket: Row[]) {
  const rows = basket.map(({ name, price }) => [name, euros(price)]);
  const items = table(["Item", "Price"], rows, "Your basket is empty.");
  if (!basket.length) return items;
  return html`<div class="columns">${items}
    <form class="card" method="post" action="/order">
      <p class="muted">Total, with free delivery</p><p class="figure">${euros(sumOf(basket, "price"))}</p>
      ${field("card", "Card number")}
      <p class="muted">Leave it empty to use your saved card.</p>
      <div class="row">
        <button id="order" class="primary">Place order</button>
        <button id="cancel" type="button" onclick="location = '/'">Cancel</button>
      </div>
    </form>
  </div>`;
}

export const shop: Site<{ products: Row[]; basket: Row[]; orders: Row[]; visits: Row[] }> = {
  host: "shop.test",
  brand: { name: "Marrow Market", colour: "#c2410c", menu: { Catalogue: "/", Basket: "/basket", History: "/history" } },
  start: () => ({
    products: [
      { name: "Desk lamp", price: "39.00", description: "Warm light on a jointed steel arm." },
      { name: "Kettle", price: "54.50", description: "Holds 1.2 litres and pours slowly." },
      { name: "Notebook", price: "8.90", description: "Dotted pages that lie flat." },
    ],
    basket: [],
    orders: [],
    visits: [],
  }),
  routes: ({ products, basket, orders, visits }, render) =>
    new Hono()
      .get("*", (c, next) => {
        visits.push({ page: c.req.path === "/" ? "catalogue" : c.req.path.slice(1) });
        return next();
      })
      .get("/", (c) => render(c, "Catalogue", html`<div class="columns">${products.map(productCard)}</div>`))
      .post("/basket/:number", (c) => {
        const product = products[Number(c.req.param("number")) - 1];
        if (!product) return c.notFound();
        basket.push({ ...product });
        return c.redirect("/basket", 303);
      })
      .get("/basket", (c) => render(c, "Basket", checkoutPage(basket)))
      .post("/order", async (c) => {
        const { card } = await formOf(c, "card");
        if (!basket.length) {
          c.status(422);
          return render(c, "Basket", problem("Your basket is empty."));
        }
        const bought = basket.splice(0);
        const items = bought.map(({ name }) => name).join(", ");
        orders.push({ items, total: sumOf(bought, "price").toFixed(2), card: card || "saved" });
        return c.redirect("/history?ordered", 303);
      })
      .get("/history", (c) => {
        const rows = orders.map(({ items, total }) => [items, euros(total)]);
        const list = table(["Items", "Total"], rows, "You have not ordered anything.");
        return render(c, "History", html`${notice("Thank you for your order.", c.req.query("ordered"))}${list}`);
      }),
};
