// A shop with cookie sessions and an MCP server at /mcp. Usage: node examples/shop/server.js [port]
import { serve } from "@hono/node-server";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { Hono } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { cartPage, homePage, productPage } from "./pages.js";
import { addToCart, PRODUCTS, setQuantity, signOut, startSession, visitorOf } from "./store.js";
import { toolsFor } from "./tools.js";

const app = new Hono();
const visitor = (c) => visitorOf(getCookie(c, "session"));

function newVisitor(c, name) {
  const session = startSession(name, visitor(c)?.cart);
  setCookie(c, "session", session, { httpOnly: true, sameSite: "Strict", maxAge: 86_400 });
  return visitorOf(session);
}

app.use(async (c, next) => {
  // A cookie signs every request, so those that other sites' pages send must be refused.
  const origin = c.req.header("origin");
  if (origin && URL.parse(origin)?.host !== c.req.header("host")) return c.text("Foreign origin", 403);
  await next();
  c.header("cache-control", visitor(c) ? "private, no-store" : "no-cache");
});

app.get("/", (c) => c.html(homePage(visitor(c))));
app.get("/teas/:id", (c) => {
  const product = PRODUCTS.find(({ id }) => id === c.req.param("id"));
  return product ? c.html(productPage(visitor(c), product)) : c.notFound();
});
app.get("/cart", (c) => c.html(cartPage(visitor(c))));
app.post("/cart/add/:id", async (c) => {
  const { quantity } = await c.req.parseBody();
  addToCart(visitor(c) ?? newVisitor(c), c.req.param("id"), Number(quantity));
  return c.redirect("/cart", 303);
});
app.post("/cart", async (c) => {
  const owner = visitor(c) ?? newVisitor(c);
  for (const [id, quantity] of Object.entries(await c.req.parseBody())) setQuantity(owner, id, Number(quantity));
  return c.redirect("/cart", 303);
});
app.post("/sign-in", async (c) => {
  const { name } = await c.req.parseBody();
  if (typeof name !== "string" || !name.trim()) return c.text("Give a name", 400);
  newVisitor(c, name.slice(0, 40));
  return c.redirect("/", 303);
});
app.post("/sign-out", (c) => {
  signOut(deleteCookie(c, "session"));
  return c.redirect("/", 303);
});
app.all("/mcp", (c) => createMcpHandler(() => toolsFor(visitor(c))).fetch(c.req.raw));

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(process.argv[2] ?? 3000) }, ({ port }) =>
  console.log(`The shop is at http://127.0.0.1:${port}`),
);
