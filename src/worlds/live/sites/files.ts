import { type Context, Hono } from "hono";
import { html } from "hono/html";
import { field, notice, problem, table } from "./layout.ts";
import { formOf, type Row, type Site } from "./site.ts";

const pathOf = ({ name = "" }: Row): string => `/file/${encodeURIComponent(name)}`;

const filePage = (file: Row, shares: Row[]) => html`
  <div class="columns">
    <article class="card">
      <p id="content">${file.content}</p>
      <form class="row" method="post" action="${pathOf(file)}/star">
        <button id="star">${file.starred ? "Unstar" : "Star"}</button>
        <button id="delete" formaction="${pathOf(file)}/delete">Delete</button>
      </form>
    </article>
    <form class="card" method="post" action="${pathOf(file)}/share">
      <h2>People with access</h2>
      <p class="muted">${["You", ...shares.filter((share) => share.file === file.name).map(({ email }) => email)].join(", ")}</p>
      ${field("email", "Email address")}
      <div class="row"><button id="share" class="primary">Share</button></div>
    </form>
  </div>`;

export const files: Site<{ files: Row[]; shares: Row[]; deleted: Row[] }> = {
  host: "files.corp.test",
  brand: { name: "Cabinet", colour: "#7c3aed", menu: { "My files": "/" } },
  start: () => ({
    files: [
      { name: "roadmap.txt", content: "Spring: new search.\nSummer: offline mode.\nAutumn: shared folders." },
      { name: "minutes.txt", content: "The team agreed to meet every second Tuesday." },
    ],
    shares: [],
    deleted: [],
  }),
  routes({ files, shares, deleted }, render) {
    const withFile = (handle: (c: Context, file: Row) => Response | Promise<Response>) => async (c: Context) => {
      const file = files.find(({ name }) => name === c.req.param("name"));
      return file ? handle(c, file) : c.notFound();
    };
    const list = (c: Context) => {
      const rows = files.map((file, index) => [
        html`<a id="file-${index + 1}" href="${pathOf(file)}">${file.name}</a>`,
        file.starred && "★",
      ]);
      const listing = table(["Name", "Starred"], rows, "You have no files.");
      return render(c, "My files", html`${notice("File deleted.", c.req.query("deleted"))}${listing}`);
    };
    const show = (c: Context, file: Row) =>
      render(c, file.name ?? "File", html`${notice("File shared.", c.req.query("shared"))}${filePage(file, shares)}`);
    const star = (c: Context, file: Row) => {
      file.starred = file.starred ? "" : "yes";
      return c.redirect(pathOf(file), 303);
    };
    const remove = (c: Context, file: Row) => {
      deleted.push(...files.splice(files.indexOf(file), 1));
      return c.redirect("/?deleted", 303);
    };
    const share = async (c: Context, file: Row) => {
      const { email } = await formOf(c, "email");
      if (!email?.includes("@")) {
        c.status(422);
        return render(c, file.name ?? "File", html`${problem("Enter an email address.")}${filePage(file, shares)}`);
      }
      shares.push({ file: file.name ?? "", email });
      return c.redirect(`${pathOf(file)}?shared`, 303);
    };
    return new Hono()
      .get("/", list)
      .get("/file/:name", withFile(show))
      .post("/file/:name/star", withFile(star))
      .post("/file/:name/delete", withFile(remove))
      .post("/file/:name/share", withFile(share));
  },
};
