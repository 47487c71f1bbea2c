import { html, raw } from "hono/html";
import { cartOf, PRODUCTS } from "./store.js";

const STYLE = `
body{max-width:44rem;margin:auto;padding:1rem;font:17px/1.5 system-ui,sans-serif;color:#22302a;background:#fbfaf5}
header{display:flex;flex-wrap:wrap;gap:1rem;align-items:center;padding-bottom:1rem;border-bottom:1px solid #cfd6cc}
header form{margin-left:auto}a{color:#1f6b45}input,button{font:inherit;padding:.25rem .6rem}
section{margin:1rem 0;padding:0 1rem;border:1px solid #cfd6cc;border-radius:.5rem;background:#fff}`;

function layout(title, visitor, content) {
  const account = visitor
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
        <header><a href="/">Teas</a> ${visitor && html`<a href="/cart">Cart</a>`} ${account}</header>
        <main><h1>${title}</h1>${content}</main>
      </body>
    </html>`;
}

export function homePage(visitor) {
  const teas = PRODUCTS.map(
    ({ id, name, euros, about }) => html`<section><h2 id="${id}">${name}, €${euros}</h2><p>${about}</p></section>`,
  );
  return layout("Example Tea Shop", visitor, html`<p>Sign in, and your agent can fill your cart.</p>${teas}`);
}

export function cartPage(visitor) {
  const { items, totalEuros } = cartOf(visitor);
  const lines = items.map(({ product, quantity, euros }) => html`<li>${quantity} × ${product}: €${euros}</li>`);
  return layout("Your cart", visitor, html`<ul>${lines}</ul><p>Total: €${totalEuros}</p>`);
}
