import { html, raw } from "hono/html";
import { cartOf, MAX_PACKETS, PRODUCTS } from "./store.js";

const STYLE = `
body{max-width:44rem;margin:auto;padding:1rem;font:17px/1.5 system-ui,sans-serif;color:#22302a;background:#fbfaf5}
header{display:flex;flex-wrap:wrap;gap:1rem;align-items:center;padding-bottom:1rem;border-bottom:1px solid #cfd6cc}
header form{margin-left:auto}a{color:#1f6b45}input,button{font:inherit;padding:.25rem .6rem}
section{margin:1rem 0;padding:0 1rem;border:1px solid #cfd6cc;border-radius:.5rem;background:#fff}`;

function layout(title, visitor, content) {
  const account = visitor?.name
    ? html`<form method="post" action="/sign-out">${visitor.name} <button>Sign out</button></form>`
    : html`<form method="post" action="/sign-in">
        <label>Any name <input name="name" autocomplete="username" required maxlength="40" size="12"></label>
        <button>Sign in</button>
      </form>`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width">
        <link rel="icon" href="data:,">
        <title>${title}</title>
        <style>${raw(STYLE)}</style>
      </head>
      <body>
        <header><a href="/">Teas</a> <a href="/cart">Cart</a> ${account}</header>
        <main><h1>${title}</h1>${content}</main>
      </body>
    </html>`;
}

export function homePage(visitor) {
  const teas = PRODUCTS.map(
    ({ id, name, euros, about }) =>
      html`<section><h2><a href="/teas/${id}">${name}</a></h2><p>€${euros}</p><p>${about}</p></section>`,
  );
  return layout("Example Tea Shop", visitor, html`<p>Your agent can fill your cart.</p>${teas}`);
}

const quantityField = (name, value, min) =>
  html`<label>Quantity <input type="number" name="${name}" value="${value}" min="${min}" max="${MAX_PACKETS}"></label>`;

export function productPage(visitor, { id, name, euros, about, isSoldOut }) {
  const buy = isSoldOut
    ? html`<button disabled>Sold out</button>`
    : html`<form method="post" action="/cart/add/${id}">${quantityField("quantity", 1, 1)} <button>Add to cart</button></form>`;
  return layout(name, visitor, html`<p class="price">€${euros}</p><p class="description">${about}</p>${buy}`);
}

export function cartPage(visitor) {
  if (!visitor?.cart.size) return layout("Your cart", visitor, html`<p>Your cart is empty.</p>`);
  const lines = PRODUCTS.filter(({ id }) => visitor.cart.has(id)).map(({ id, name, euros }) => {
    const quantity = visitor.cart.get(id);
    return html`<li><a href="/teas/${id}">${name}</a> ${quantityField(id, quantity, 0)} <b>€${euros * quantity}</b></li>`;
  });
  const form = html`<form method="post" action="/cart"><ul>${lines}</ul><button>Update cart</button></form>`;
  return layout("Your cart", visitor, html`${form}<p>Total: €${cartOf(visitor).totalEuros}</p>`);
}
