// A small shop that keeps its carts on the server. `scripted` sends by fetch; otherwise forms post and pages load.
import { text } from "node:stream/consumers";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";

export const PRODUCTS = {
  shirt: { name: "Linen shirt", price: 35, was: 45, stock: 5, category: "Shirts", sizes: ["S", "M", "L"], gone: "L" },
  tee: { name: "Blue tee shirt", price: 12.5, stock: 0, category: "Shirts" },
  belt: { name: "Leather belt", price: 9, stock: 2, category: "Belts", about: "Goes with any shirt." },
  mug: { name: "Blue mug <b>", price: 18, stock: 9, category: "Kitchen" },
  tea: { name: "有機緑茶", price: 22, stock: 9, category: "Kitchen" },
};

const asText = (value) => value.replaceAll("<", "&lt;");
const dollars = (amount) => `$${amount.toFixed(2)}`;
const SCRIPT = `<script>addEventListener("submit", async (event) => {
  if (event.target.action.endsWith("/checkout")) return;
  event.preventDefault();
  const reply = await fetch(event.target.action, { method: "POST", body: new URLSearchParams(new FormData(event.target, event.submitter)), redirect: "manual" });
  document.querySelector("[role=status]").textContent = await reply.text();
})</script><p role="status"></p>`;

export function productPage(id, { name, price, was, stock, category, sizes, gone, about = "Well made." }, more = "") {
  const options = sizes?.map((size) => `<option ${size === gone ? "disabled" : ""}>${size}</option>`);
  const form = `<form method="post" action="/cart/add"><input type="hidden" name="id" value="${id}">
    ${options ? `<label>Size <select name="size"><option value="">Choose</option>${options.join("")}</select></label>` : ""}
    <label>Quantity <input type="number" name="qty" value="1"></label><button>Add to cart</button></form>`;
  return htmlPage(
    asText(name),
    `<p class="price">${was ? `<del>${dollars(was)}</del>` : ""} ${dollars(price)}</p>${stock > 0 ? form : "<button disabled>Sold out</button>"}
    <nav class="breadcrumb"><a href="/">Home</a> <a href="/">${category}</a></nav><a href="/cart">Cart</a>
    <section class="related"><h2><a href="/p/other">Gift box</a></h2><p class="price">$1.00</p></section>${more}`,
    `<meta name="description" content="${about}">`,
  );
}

export const linksTo = (paths) => htmlPage("Shop", paths.map((path) => `<a href="${path}">${path}</a>`).join(" "));

export const staticShop = () => ({
  "index.html": linksTo(Object.keys(PRODUCTS).map((id) => `/p/${id}.html`)),
  ...Object.fromEntries(Object.entries(PRODUCTS).map(([id, product]) => [`p/${id}.html`, productPage(id, product)])),
});

export async function startShop({ scripted = false } = {}) {
  const products = structuredClone(PRODUCTS);
  const cart = new Map();
  const more = scripted ? SCRIPT : "";
  const send = (res, html) => res.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(html);
  const done = (res, location, message, status = 200) =>
    scripted ? res.writeHead(status).end(message) : res.writeHead(303, { location }).end();

  function cartPage(req) {
    const lines = req.headers.cookie ? [...cart] : [];
    const totalOf = ([key, quantity]) => products[key.split(":")[0]].price * quantity;
    const rows = lines.map(([key, quantity]) => {
      const [id, size] = key.split(":");
      return `<tr><td><a href="/p/${id}">${asText(products[id].name)}</a>${size ? `<p>Size: ${size}</p>` : ""}<td>${dollars(products[id].price)}
        <td><input type="number" name="${key}" value="${quantity}"><td>${dollars(totalOf([key, quantity]))}<td><button name="remove" value="${key}">Remove</button>`;
    });
    const table = `<form method="post" action="/cart/change"><table>${rows.join("")}</table><button>Update cart</button></form>
      <p>Shipping: $5.00</p><p><b>Total</b> ${dollars(lines.reduce((sum, line) => sum + totalOf(line), 5))}</p>
      <form method="post" action="/checkout"><button>Check out</button></form>`;
    return htmlPage("Cart", (rows.length > 0 ? table : "<p>Your cart is empty.</p>") + more);
  }

  const origin = await startOrigin({
    "/": linksTo(Object.keys(products).map((id) => `/p/${id}`)),
    ...Object.fromEntries(
      Object.keys(products).map((id) => [
        `/p/${id}`,
        (_, res) =>
          products[id]
            ? send(res.setHeader("set-cookie", "sid=1; Path=/; HttpOnly"), productPage(id, products[id], more))
            : res.writeHead(404).end(),
      ]),
    ),
    "/cart": (req, res) => send(res, cartPage(req)),
    async "/cart/add"(req, res) {
      const { id, size = "", qty } = Object.fromEntries(new URLSearchParams(await text(req)));
      const quantity = (cart.get(`${id}:${size}`) ?? 0) + Number(qty);
      if (quantity > products[id].stock) return done(res, `/p/${id}`, `Only ${products[id].stock} in stock.`, 409);
      cart.set(`${id}:${size}`, quantity);
      done(res, `/p/${id}`, "Added.");
    },
    async "/cart/change"(req, res) {
      const { remove, ...quantities } = Object.fromEntries(new URLSearchParams(await text(req)));
      for (const [key, quantity] of Object.entries(quantities)) cart.set(key, Number(quantity));
      cart.delete(remove);
      done(res, "/cart", "Changed.");
    },
    "/checkout": (_, res) => send(res, htmlPage("Checkout", "<button>Place order</button>")),
  });
  const writes = () =>
    origin.requests.filter(({ method, url }) => method === "POST" && url !== "/mcp").map(({ url }) => url);
  return { url: origin.url, products, cart, writes };
}
