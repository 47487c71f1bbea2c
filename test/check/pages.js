// A site full of faults, and its twin without them. bench/lighthouse.js uses both too.
import { trialToken } from "../support/trial-token.js";

/** Markup that would run, and a sequence that would clear the terminal, if site text were trusted. */
export const HOSTILE = "<img src=x onerror=alert(1)>\u001b[2J";
/** Made up, and in two parts so that no scanner takes it for a leak. */
export const CREDENTIAL = ["sk", "live", "0000made0up0000"].join("_");

export const page = (body, head = "") =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><link rel="icon" href="data:,"><title>Tea</title>${head}</head><body><main><h1>Tea</h1>${body}</main></body></html>`;
export const send =
  (type, body, headers = {}) =>
  (_, res) =>
    res.writeHead(200, { "content-type": type, ...headers }).end(body);
export const html = (body, headers) => send("text/html", body, headers);
const json = (value) => send("application/json", JSON.stringify(value));
export const script = (source) => send("text/javascript", source);

const text = (description) => ({ type: "string", description });
export const takes = (properties, required) => ({ type: "object", properties, required });
export const READ_ONLY = { annotations: { readOnlyHint: true } };

/** One line of script that registers a tool. */
export function tool(name, fields = {}, execute = "() => 'done'") {
  const described = JSON.stringify({ name, description: "Does one thing in the tea shop.", ...fields });
  return `document.modelContext.registerTool({${described.slice(1, -1).replaceAll("<", "\\x3c")}, execute: ${execute}});`;
}

const FAULTY_TOOLS = [
  tool("bad name"),
  tool("twice"),
  tool("twice"),
  tool("a_name_that_goes_on_for_far_too_long"),
  tool("undescribed", { description: "" }),
  tool("terse", { description: "Tea." }),
  tool("wordy", { description: `${HOSTILE} ${"Tea is good. ".repeat(50)}` }),
  tool("schema_as_text", { inputSchema: "{}" }),
  tool("wrong_type", { inputSchema: takes({ kind: { type: "text", description: "The kind of tea" } }) }),
  tool("not_an_object", { inputSchema: { type: "string" } }),
  tool("requires_a_ghost", { inputSchema: takes({ kind: text("The kind of tea") }, ["knid"]) }),
  tool("broken_pattern", { inputSchema: takes({ kind: { ...text("The kind of tea"), pattern: "(" } }) }),
  tool("huge", { inputSchema: takes({ id: { ...text("A tea"), enum: [...Array(2000).keys()].map(String) } }) }),
  tool("bare", { inputSchema: takes({ [HOSTILE]: { type: "string" } }) }),
  tool("long_winded", { inputSchema: takes({ kind: text("Green or black. ".repeat(12)) }) }),
  tool("enter", { inputSchema: takes({ login: takes({ password: text("The password") }) }) }),
  tool("leaks", { inputSchema: takes({ account: { ...text("The account"), default: CREDENTIAL } }) }),
  tool("preset", { inputSchema: takes({ apiKey: { ...text("The key"), default: "made-up-value" } }) }),
  tool("delete_order", READ_ONLY),
  tool("both", { annotations: { readOnlyHint: true, consequentialHint: true } }),
  tool("get_prices"),
  tool("place_order", { annotations: { destructiveHint: true } }),
  ...Array.from({ length: 10 }, (_, i) => tool(`filler_${i}`)),
];

const field = (name, attributes = "") => `<label>The ${name} <input name="${name}" ${attributes}></label>`;
const form = (name, attributes, fields, button = "Go") =>
  `<form toolname="${name}" tooldescription="A form of the tea shop." ${attributes}>${fields}<button>${button}</button></form>`;

const FAULTY_FORMS = [
  `<form id="nameless" tooldescription="Has no name.">${field("a")}</form>`,
  `<form toolname="silent">${field("b")}</form>`,
  form("form name", "", field("c")),
  form("unnamed_fields", "", "<label>D <input required></label><label>E <input></label>"),
  form("unnamed_fields", 'id="copy"', field("f")),
  form("unlabelled", "", '<input name="g">'),
  form("sign_in", 'method="post"', field("user") + field("secret", 'type="password"')),
  form("pay", 'method="post"', field("number", 'autocomplete="cc-number"')),
  form("trapped", 'method="post"', field("honeypot", 'style="display:none"')),
  form("posts_alone", 'method="post" action="/order" toolautosubmit', field("tea")),
  form("gets_alone", 'action="/cart/add" toolautosubmit', field("item")),
  `<form id="contact" method="post" action="/send">${field("topic")}${field("reply")}<button>Send</button></form>`,
];

/** Each finding that `/` must have, and no other: `severity id subject`. */
export const FAULTS = `
  note ai-catalog-missing /.well-known/ard.json
  note api-catalog-missing /.well-known/api-catalog
  note skills-missing /.well-known/agent-skills/index.json
  note link-header-missing /
  note robots-missing /robots.txt
  error registration-failed schema_as_text
  error name-invalid bad name
  error name-invalid form name
  error name-duplicate twice
  error name-duplicate unnamed_fields
  error description-missing undescribed
  error schema-invalid broken_pattern
  error schema-invalid not_an_object
  error schema-invalid requires_a_ghost
  error schema-invalid wrong_type
  error secret-parameter enter
  error secret-parameter pay
  error secret-parameter preset
  error secret-parameter sign_in
  error secret-exposed leaks
  error secret-exposed preset
  error annotation-unsafe both
  error annotation-unsafe delete_order
  error form-incomplete form[toolname="silent"]
  error form-incomplete form#nameless
  error form-field-unnamed unnamed_fields
  error form-autosubmit-write gets_alone
  error form-autosubmit-write posts_alone
  error token-invalid token
  error mcp-broken /rpc
  warning too-many-tools /
  warning name-long a_name_that_goes_on_for_far_too_long
  warning description-short terse
  warning description-long wordy
  warning schema-large huge
  warning parameter-undescribed bare
  warning parameter-undescribed enter
  warning parameter-undescribed unlabelled
  warning parameter-description-long long_winded
  warning annotation-read-only get_prices
  warning annotation-consequential place_order
  warning form-not-tool form#contact
  warning form-field-unnamed unnamed_fields
  warning form-honeypot trapped
  warning link-bypasses-proxy http://127.0.0.1:3
  warning llms-txt-invalid /llms.txt
  warning markdown-vary /
  warning sitemap-invalid /sitemap.xml
  warning json-ld-invalid JSON-LD block 1`
  .trim()
  .split(/\n\s*/);

const originOf = (req) => `http://${req.headers.host}`;
const negotiated = (body, headersFor) => (req, res) =>
  (/markdown/.test(req.headers.accept) ? send("text/markdown", "# Tea", headersFor(req)) : html(body, headersFor(req)))(
    req,
    res,
  );
const card = send("application/json", JSON.stringify({ endpoint: "/rpc" }));
const jsonLd = (json) => `<script type="application/ld+json">${json}</script>`;
const inline = (source) => `<script>${source}</script>`;
const fine = tool("get_teas", READ_ONLY);

export const FAULTY_SITE = {
  "/": negotiated(
    page(
      `${FAULTY_FORMS.join("")}<a href="http://127.0.0.1:3/teas">Teas</a><script type="module" src="/main.js"></script>`,
      jsonLd("{name: Tea}"),
    ),
    (req) => ({ "origin-trial": trialToken({ origin: originOf(req), expiry: 1e9 }) }),
  ),
  "/main.js": script('import "./tools.js";'),
  "/tools.js": script(FAULTY_TOOLS.join("\n")),
  "/llms.txt": send("text/plain", "Tea"),
  "/sitemap.xml": send("application/xml", "<urlset></urlset>"),
  "/.well-known/mcp/server-card.json": card,

  // Each of these faults hides all tools, so they cannot share a page.
  "/policy": html(page(inline(fine)), { "permissions-policy": "camera=(self), tools=()" }),
  "/cluster": html(page(inline(fine)), { "origin-agent-cluster": "?0" }),
  "/csp": html(page(`${inline(fine)}<script src="/tools.js"></script>`), {
    "content-security-policy": "script-src 'none'",
  }),
  "/outdated": html(page(inline("navigator.modelContext?.provideContext({ tools: [] });"))),
};

const CLEAN_TOOLS = [
  fine,
  tool("find_tea", {
    ...READ_ONLY,
    description: "按名称搜索茶叶。",
    inputSchema: takes({ kind: { ...text("The kind of tea"), pattern: "^\\p{L}+$" } }, ["kind"]),
  }),
  tool("checkout_status", {
    ...READ_ONLY,
    inputSchema: {
      $schema: "http://json-schema.org/draft-07/schema#",
      ...takes({ range: { type: "array", description: "From and to", items: [text("From"), text("To")] } }),
    },
  }),
  tool("place_order", {
    annotations: { consequentialHint: true },
    inputSchema: takes({ ask_for_password: { type: "boolean", description: "Have the visitor sign in again" } }),
  }),
];

function mcpServer(req, res) {
  if (req.method !== "POST") return res.writeHead(405).end();
  const result = { supportedVersions: ["2026-07-28"], capabilities: {}, tools: [], resultType: "complete" };
  req.toArray().then((chunks) => {
    const { id } = JSON.parse(Buffer.concat(chunks));
    send("application/json", JSON.stringify({ jsonrpc: "2.0", id, result }))(req, res);
  });
}

export const CLEAN_SITE = {
  "/": negotiated(
    page(
      [
        form("search_teas", 'action="/search" toolautosubmit', field("q", 'type="search"'), "Search"),
        form("write_to_us", 'id="contact" method="post" action="/send"', field("topic", "required"), "Send"),
        `<form method="post" action="/login">${field("user")}${field("secret", 'type="password"')}</form>`,
        '<a href="/teas">Teas</a><a href="https://example.com/">A friend</a><script src="/tools.js"></script>',
      ].join(""),
      jsonLd('{"@type":"Store"}') +
        `<meta http-equiv="origin-trial" content="${trialToken({ feature: "Other", expiry: 1 })}">`,
    ),
    (req) => ({
      vary: "Accept",
      link: '</.well-known/api-catalog>; rel="api-catalog"',
      "origin-trial": trialToken({ origin: originOf(req) }),
      "permissions-policy": "camera=(), tools=(self)",
      "origin-agent-cluster": "?1",
      "content-security-policy": "default-src 'self'",
    }),
  ),
  "/tools.js": script(CLEAN_TOOLS.join("\n")),
  "/llms.txt": send("text/plain", "# Tea\n\n> A shop for loose tea.\n\n- [Teas](/teas): all that we sell\n"),
  "/robots.txt": send("text/plain", "User-agent: *\nContent-Signal: search=yes\nSitemap: /pages.xml"),
  "/pages.xml": send("application/xml", "<urlset><url><loc>http://tea.example/teas</loc></url></urlset>"),
  "/mcp": mcpServer,
  "/mcp/server-card": json({ name: "example.tea/shop", version: "1.0.0", description: "Tea." }),
  "/.well-known/ard.json": json({ entries: [] }),
  "/.well-known/api-catalog": json({ linkset: [{ item: [{ href: "/mcp" }] }] }),
  "/.well-known/agent-skills/index.json": json({ skills: [] }),
};
