import { readFileSync } from "node:fs";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { raw } from "../support/http.js";

/** Markup that would run, if the dashboard took site text for HTML. */
export const MARKUP = "<img src=x onerror=alert(1)>";
const jsonLd = (value) =>
  `<script type="application/ld+json">${JSON.stringify({ "@context": "https://schema.org", ...value }).replaceAll("<", "\\u003c")}</script>`;
const question = (name, text) => ({ "@type": "Question", name, acceptedAnswer: { "@type": "Answer", text } });

export const BAKERY = {
  "index.html": htmlPage(
    "Corner Bakery",
    `<p>Sourdough and rye, baked daily.</p><a href="/faq.html">FAQ</a> <a href="/order.html">Order</a>
     <a href="/admin/">Staff</a>`,
    jsonLd({ "@type": "Organization", name: "Corner Bakery", email: "hello@bakery.example" }) +
      jsonLd({ "@type": "Service", name: "Wedding cakes", offers: { "@type": "Offer", price: "120" } }),
  ),
  "faq.html": htmlPage(
    "Questions",
    `<p>Answers about delivery. ${MARKUP.replace("<", "&lt;")}</p>`,
    jsonLd({
      "@type": "FAQPage",
      mainEntity: [question("Do you deliver?", "Yes, in town."), question("Is there parking?", "Behind the shop.")],
    }),
  ),
  "order.html": htmlPage(
    "Order",
    `<p>Order a day ahead.</p><form method="post" action="/send" aria-label="Order">
     <label>Loaf <input name="loaf"></label><button>Send</button></form>`,
  ),
  "admin/index.html": htmlPage("Staff"),
};

/** `toolfront serve` with its dashboard on. */
export async function serveConsole(site = BAKERY, { args = [], ...options } = {}) {
  const server = await serve(site, { ...options, args: ["--admin-port", "0", ...args] });
  const [, link, adminUrl, printed] = await server.waitFor(/Dashboard: ((http:\/\/[^/]+)\/(?:#token=([^\s"]+))?)[\s"]/);
  const token = printed ?? options.env.TOOLFRONT_ADMIN_TOKEN;

  /** A GET, or with a body a POST. */
  const admin = (path, body, headers) =>
    raw(adminUrl + path, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { authorization: `Bearer ${token}`, ...headers },
    });
  const api = async (path, body) => JSON.parse((await admin(`/api/${path}`, body)).text);
  return {
    ...server,
    link,
    adminUrl,
    token,
    admin,
    api,
    change: async (change) => api("config", { revision: (await api("state")).config.revision, change }),
    configText: () => readFileSync(server.configFile, "utf8"),
    /** Reports a call as the bridge does. */
    beacon: (fields, headers) =>
      raw(`${server.url}/.webmcp/events`, {
        method: "POST",
        headers,
        body: JSON.stringify({
          tool: "search_site",
          pack: "search",
          path: "/",
          outcome: "ok",
          ms: 7,
          chars: 90,
          ...fields,
        }),
      }),
    restart: (changed) => serveConsole(server.target, { args, ...options, cwd: server.cwd, ...changed }),
  };
}
