import { build } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { htmlPage, projectPath } from "../support/files.js";
import { CONTACT, form } from "./markup.js";
import { expectFormTools, HOSTS, startFormSite } from "./site.js";

const problems = ({ invalid }) => Object.fromEntries(invalid.map(({ field, message }) => [field, message]));

let site;
beforeAll(async () => {
  const list = [
    {
      selector: "#audit",
      name: "prepare_audit_request",
      description: "Asks for an audit.",
      fields: { url: "The site to audit" },
    },
    { selector: "#widget", name: "prepare_widget" },
    { selector: "#booking", event: "booking:prepare" },
    {
      selector: "#archive",
      name: "submit_archive",
      declarative: true,
      autosubmit: true,
      fields: { year: "Four digits" },
    },
    { selector: ".stamped", declarative: true, autosubmit: true },
  ];
  site = await startFormSite({ packs: { forms: { list } } });
  const define = {
    "process.env.NODE_ENV": '"production"',
    __VUE_OPTIONS_API__: "false",
    __VUE_PROD_DEVTOOLS__: "false",
  };
  const { outputFiles } = await build({
    entryPoints: [projectPath("test/forms/apps.js")],
    bundle: true,
    write: false,
    define,
  });
  site.routes["/apps.js"] = (_, res) => res.setHeader("content-type", "text/javascript").end(outputFiles[0].text);
});

describe.each(HOSTS)("%s", (host) => {
  test.each(["/react", "/vue"])("%s: values reach state and survive a redraw; a refusal is reported", async (path) => {
    const tab = await site.open('<div id="app"></div><script src="/apps.js"></script>', { path, host });
    const values = { email: "a@example.com", plan: "Professional", terms: true, size: "Large" };
    expect(await tab.call("prepare_order", values)).toMatchObject({
      filled: Object.keys(values),
      invalid: [],
      submitted: false,
    });
    await tab.page.click("#redraw");
    expect(JSON.parse(await tab.page.textContent("#state"))).toMatchObject({
      email: "a@example.com",
      plan: "pro",
      terms: true,
      size: "l",
    });
    expect(await tab.page.inputValue("[name=email]")).toBe("a@example.com");
    await tab.page.waitForSelector("[name=email][data-toolfront-filled]");

    const refused = await tab.call("prepare_order", { name: "R2" });
    expect(refused.filled).toEqual([]);
    expect(problems(refused).name).toMatch(/refused/);
    expect(tab.errors).toEqual([]);
  });

  test("ticks stay ticked, the honeypot stays empty, and only a real click sends", async () => {
    const action = `/sent-${host}`;
    const tab = await site.open(CONTACT.replace("/sent", action), { host });
    expect((await tab.tool("prepare_contact")).inputSchema).toEqual({
      type: "object",
      properties: {
        email: { type: "string", format: "email", description: "Email" },
        news: { type: "boolean", description: "Newsletter" },
        reply: { type: "string", enum: ["Letter", "Phone"], description: "Reply by" },
      },
      required: ["email"],
      additionalProperties: false,
    });
    await tab.call("prepare_contact", { news: true });
    const result = await tab.call("prepare_contact", { email: "a@example.com", news: true, reply: "Phone" });
    expect(result).toMatchObject({ filled: ["email", "news", "reply"], invalid: [], submitted: false });
    expect((await tab.call("prepare_contact", { email2: "x" })).error.code).toBe("invalid_input");
    expect(await tab.page.$$eval(":checked", (all) => all.map((box) => box.getAttribute("value")))).toEqual([
      "yes",
      "2",
    ]);
    expect(site.writes(action)).toEqual([]);

    const [request] = await Promise.all([tab.page.waitForRequest(`**${action}`), tab.page.click("form button")]);
    expect(request.postData()).toBe("email=a%40example.com&email2=&news=yes&reply=2");
  });

  test("the form's tool leaves with pushState and returns with Back", async () => {
    const tab = await site.open(
      `${CONTACT}<a id="go" href="/story">Story</a><script>
      const main = document.querySelector("main"), formPage = main.innerHTML;
      const draw = () => main.innerHTML = location.pathname === "/story" ? "<h1>Story</h1><p>Once upon a time.</p>" : formPage;
      onpopstate = draw;
      go.onclick = (event) => { event.preventDefault(); history.pushState({}, "", "/story"); draw(); };</script>`,
      { host },
    );
    await expectFormTools(tab, ["prepare_contact"]);
    const siteTools = (await tab.names()).filter((name) => !/^prepare_|_action|^view_page/.test(name));
    expect(siteTools).toContain("read_markdown_page");
    await tab.page.click("#go");
    await expectFormTools(tab, []);
    expect(await tab.names()).toEqual(expect.arrayContaining(siteTools));
    expect((await tab.call("read_markdown_page", { path: "/story" })).markdown).toContain("Once upon a time.");
    await tab.page.evaluate(() => history.back());
    await expectFormTools(tab, ["prepare_contact"]);
    expect(await tab.names()).toEqual(expect.arrayContaining(siteTools));
    expect((await tab.call("prepare_contact", { news: true })).filled).toEqual(["news"]);
  });

  test("a stamped form is the browser's tool, or ours where the browser has none", async () => {
    const tab = await site.open(`<form id="archive"><input name="year"><button>Show</button></form>`, { host });
    expect((await tab.tool("submit_archive")).inputSchema.properties.year.description).toBe("Four digits");
    expect(await tab.page.locator("form[toolname=submit_archive][tooldescription][toolautosubmit]").count()).toBe(
      host === "frozen" ? 0 : 1,
    );
  });
});

test("reports what the page cuts, respells or objects to", async () => {
  const tab = await site.open(
    form(
      "details",
      `<input name="cut" oninput="value = value.slice(0, 3)"><input name="phone" oninput="value = value.replace(/^\\d{3}/, '$& ')">
      <input name="nick" aria-describedby="why" onblur="ariaInvalid = true"><p id="why">Already taken</p><input name="short" minlength="4"><input name="line">`,
    ),
  );
  const result = await tab.call("prepare_details", {
    cut: "abcdef",
    phone: "555123",
    nick: "sam",
    short: "ab",
    line: "a\nb",
  });
  expect(result.reformatted).toEqual({ phone: "555 123" });
  expect(problems(result)).toEqual({
    cut: 'The page refused this value. The field holds "abc".',
    nick: "Already taken",
    short: "Takes at least 4 characters.",
    line: "Takes one line only.",
  });
});

test("a page that submits on change is stopped, however it tries, until the visitor clicks", async () => {
  const ways = [
    "form.submit()",
    "form.requestSubmit()",
    "form.querySelector('button').click()",
    "location.href = '/auto'",
    "setTimeout(() => { form.submit(); form.requestSubmit(); window.tried = true }, 1200)",
  ];
  const tab = await site.open(
    form("eager", ways.map((way, i) => `<input name="f${i}" onchange="${way}">`).join(""), "/auto"),
  );
  const result = await tab.call("prepare_eager", Object.fromEntries(ways.map((_, i) => [`f${i}`, "x"])));
  expect(result.filled).toHaveLength(ways.length);
  expect(result.note).toContain("was stopped");
  await tab.page.waitForFunction("window.tried");
  expect(tab.requests.filter((url) => url.includes("/auto"))).toEqual([]);
  await tab.page.click("form button");
  await expect.poll(() => site.writes("/auto").length).toBe(1);
});

test("the result arrives although filling makes the page load a frame", async () => {
  const field = `<input name="text" oninput="after(Object.assign(document.createElement('iframe'), {src: '/'}))">`;
  const tab = await site.open(form("framing", field));
  expect(await tab.call("prepare_framing", { text: "x" })).toMatchObject({ filled: ["text"] });
});

test("web components: a late form in a shadow root, wrapped inputs and custom controls", async () => {
  const tab = await site.open(`<x-card></x-card><script>
    customElements.define("x-card", class extends HTMLElement { root = this.attachShadow({mode: "open"}) });
    customElements.define("x-input", class extends HTMLElement { constructor() { super(); this.attachShadow({mode: "open"}).innerHTML = "<input>" } });
    customElements.define("x-stars", class extends HTMLElement { static formAssociated = true; value = "" });
    show = () => document.querySelector("x-card").root.innerHTML = \`<form id="review" method="post" action="/shadow" onchange="requestSubmit()">
      <x-input name="title" label="Title"></x-input><x-stars name="stars" aria-label="Stars">★★★</x-stars><input name="by"></form>\`;</script>`);
  await tab.tool("read_markdown_page");
  expect(tab.requests.join()).not.toContain("forms-page");
  await tab.page.evaluate("show()");
  expect((await tab.tool("prepare_review")).inputSchema.properties).toMatchObject({
    title: { description: "Title" },
    stars: { description: "Stars" },
  });
  expect((await tab.call("prepare_review", { title: "Good", stars: "4", by: "Me" })).filled).toEqual([
    "title",
    "stars",
    "by",
  ]);
  expect(
    await tab.page.locator("x-input input").evaluate((input) => [input.value, getComputedStyle(input).outlineWidth]),
  ).toEqual(["Good", "3px"]);
  expect(site.writes("/shadow")).toEqual([]);
});

test("the owner names a form, lists a group of fields, and has an event carry the values", async () => {
  const tab =
    await site.open(`<section id="audit">${form("", '<input name="url">')}</section><div id="widget"><input name="topic"></div>
    ${form("booking", '<select name="room"><option value="1">Single<option value="2">Double</select>')}
    <script>addEventListener("booking:prepare", ({ detail }) => { window.detail = detail; booking.room.value = detail.room })</script>`);
  expect(await tab.tool("prepare_audit_request")).toMatchObject({
    description: "Asks for an audit.",
    inputSchema: { properties: { url: { description: "The site to audit" } } },
  });
  expect((await tab.call("prepare_widget", { topic: "Prices" })).filled).toEqual(["topic"]);
  expect((await tab.call("prepare_booking", { room: "Double" })).filled).toEqual(["room"]);
  expect(await tab.page.evaluate("detail")).toEqual({ room: "2" });
});

test("notice and marks survive a strict policy and hostile styles, in the page's language", async () => {
  site.routes["/hostile.css"] = (_, res) =>
    res
      .setHeader("content-type", "text/css")
      .end(
        "html body #contact input{outline:none!important} div,toolfront-ui{display:none!important} form{margin-top:3000px}",
      );
  const html = htmlPage(
    "連絡",
    CONTACT.replace(/<input name="email2".*/, ""),
    '<link rel="stylesheet" href="/hostile.css">',
  ).replace('"en"', '"ja-JP"');
  const policy = "default-src 'self'; img-src data:; require-trusted-types-for 'script'; trusted-types 'none'";
  const tab = await site.open((_, res) =>
    res.writeHead(200, { "content-type": "text/html", "content-security-policy": policy }).end(html),
  );
  await tab.call("prepare_contact", { email: "a@example.com" });
  const notice = tab.page.getByRole("status").filter({ hasText: "まだ送信されていません" });
  await notice.waitFor();
  const look = (input) => [getComputedStyle(input).outlineWidth, input.getBoundingClientRect().bottom < innerHeight];
  expect(await tab.page.$eval("[name=email]", look)).toEqual(["3px", true]);
  await tab.page.locator("[name=email]").press("x");
  await notice.waitFor({ state: "detached" });
  expect(await tab.page.locator("[data-toolfront-filled]").count()).toBe(0);
  expect(tab.errors).toEqual([]);
});
