import { beforeAll, expect, test } from "vitest";
import { fillText } from "../../src/core/arguments.ts";
import { asTemplate } from "../../src/core/templates.ts";
import { looksSecret, withoutSecrets } from "../../src/recorder/secrets.ts";
import { openTab } from "../support/browser.js";
import { raw, startOrigin } from "../support/http.js";
import { bare, PROMPT, redirect } from "../visitor/app.js";
import { serveConsole } from "./console.js";
import { openDashboard } from "./dashboard.js";

const TICKETS = ["Printer jams", "Door sticks", "Lamp flickers"];
const row = (name, i) => `<tr><td>${i + 1}<td>${name}<td><a href="/tickets/${i + 1}/reply">Reply</a>`;
const posts = [];
let server;

beforeAll(async () => {
  const routes = {
    "/": bare('<a href="/tickets">Tickets</a>'),
    "/tickets": bare(
      `<main><h1>Tickets</h1><table><tr><th>No.<th>Subject<th>${TICKETS.map(row).join("")}</table></main>`,
    ),
    "/done": bare('<main><p role="status">Reply 31 was sent to the customer.</p></main>'),
    "/plan": bare(`<style>.row{display:flex;width:600px}.row>*{flex:1;min-width:0;margin:0}input{width:90%}</style>
      <div class="row">${["Jan", "Feb", "Mar", "Apr", "May"].map((month) => `<p>${month}</p>`).join("")}</div>
      <div class="row"><p>Room</p><p>Planned</p><p>Spent</p></div>
      ${["Hall", "Attic"].map((room) => `<div class="row"><p>${room}</p><p class="cell">10</p><p>4</p></div>`).join("")}
      <script>for (const cell of document.querySelectorAll(".cell")) cell.onclick = () => {
        cell.innerHTML = '<input value="10">'; cell.onclick = null; cell.firstChild.select();
        cell.onkeydown = ({ key }) => { if (key === "Enter") cell.firstChild.select() };
      }</script>`),
    "/worker.js": (_, res) =>
      res
        .setHeader("content-type", "text/javascript")
        .end('onfetch = (event) => void (event.request.mode === "navigate" && event.respondWith(fetch("/tickets")))'),
    "/account": bare(`<form method="post"><label>User <input name="user"></label>
      <label>Password <input type="password" name="password"></label><button>Sign in</button></form>`),
    reply: bare(`<main><form method="post"><label>Message <textarea name="message"></textarea></label>
      <label>Priority <select name="priority"><option>Low<option>High</select></label>
      <label>Signed <input name="signed"></label><label>Reference <input name="reference"></label>
      <label><input type="checkbox" name="close"> Close it</label><button id="send">Send reply</button></form></main>`),
  };
  const origin = await startOrigin(async (req, res) => {
    if (req.method !== "POST") return (routes[req.url.split("?")[0]] ?? routes.reply)(req, res);
    posts.push(`${req.url} ${Buffer.concat(await req.toArray())}`);
    redirect(req.url === "/account" ? "/tickets" : "/done")(req, res);
  });
  server = await serveConsole(origin.url);
});

async function startRecording(dashboard, path) {
  await dashboard.open("Record");
  await dashboard.page.getByLabel("Page", { exact: true }).fill(path);
  const [site] = await Promise.all([dashboard.context.waitForEvent("page"), dashboard.press("Start recording")]);
  await site.getByRole("button", { name: "Finish" }).waitFor();
  return site;
}
const barOn = (site) => site.getByRole("button", { name: "Finish" });

test("the owner records, tries and saves a tool in a browser without WebMCP, and an agent calls it", async () => {
  const dashboard = await openDashboard(server.link, { host: "none" });
  const site = await startRecording(dashboard, "/account");
  await site.getByLabel("User").fill("ann");
  await site.getByLabel("Password").fill("hunter2-secret");
  await site.getByRole("button", { name: "Sign in" }).click();
  await site.waitForURL("**/tickets");
  await barOn(site).waitFor();
  await site.getByRole("row", { name: "Door sticks" }).getByRole("link").click();
  await site.waitForURL("**/reply");
  await barOn(site).waitFor();
  await site.getByLabel("Message").pressSequentially("We oiled it.");
  await site.getByLabel("Priority").selectOption("High");
  await site.getByLabel("Signed").fill("The desk");
  await site.getByLabel("Reference").fill("4242 4242 4242 4242");
  await site.getByText("Close it").click();
  await site.getByRole("button", { name: "Send reply" }).click();
  await site.waitForURL("**/done");
  await barOn(site).click();
  await site.getByText("Go back to the dashboard").waitFor();
  expect(JSON.stringify(await server.api("recorder"))).not.toMatch(/hunter2|4242|"ann"/);

  const { page } = dashboard;
  await page.bringToFront();
  await dashboard.sees(/Not recorded.*Password/s);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await page.setViewportSize({ width: 1280, height: 800 });
  await dashboard.press("Keep “The desk”");
  await dashboard.press("Remove step 6");
  const trial = page.getByRole("form", { name: "Try the tool" });
  await trial.getByLabel("subject").fill("Printer jams");
  await trial.getByLabel("message").fill("A test.");
  await trial.getByLabel("priority").selectOption("Low");
  await trial.getByLabel("close_it").selectOption("false");
  const [tried] = await Promise.all([dashboard.context.waitForEvent("page"), dashboard.press("Try the tool")]);
  await tried.locator(PROMPT).getByRole("button", { name: "Allow" }).click({ noWaitAfter: true });
  await tried.getByText("The tool worked.").waitFor();
  await page.bringToFront();
  await dashboard.sees(/It worked.*Every visitor's browser can download this/s);
  await dashboard.press("Save the tool");
  await dashboard.sees(/send_reply is saved/);

  expect(JSON.parse(server.configText()).packs.custom.tools).toEqual({
    send_reply: {
      title: "Send reply",
      description: "Send reply (Subject, Message, Priority, Close it).",
      effect: "write",
      inputSchema: {
        properties: {
          subject: { title: "Subject", type: "string", description: "Words that only its row of the list has" },
          message: { title: "Message", type: "string" },
          priority: { title: "Priority", type: "string", enum: ["Low", "High"] },
          close_it: { title: "Close it", type: "boolean" },
        },
        required: ["subject", "message", "priority", "close_it"],
      },
      steps: [
        { open: "/tickets" },
        { press: "Reply", role: "link", in: "{subject}" },
        { fill: "Message", role: "field", selector: 'textarea[name="message"]', with: "{message}" },
        { fill: "Priority", role: "field", selector: 'select[name="priority"]', with: "{priority}" },
        { fill: "Signed", role: "field", selector: 'input[name="signed"]', with: "The desk" },
        { fill: "Close it", role: "checkbox", selector: 'input[name="close"]', with: "{close_it}" },
        { press: "Send reply", role: "button", selector: 'button[id="send"]' },
      ],
      expect: { text: "was sent to the customer.", url: "/done" },
    },
  });

  const tab = await openTab(`${server.url}/tickets`);
  const running = tab.call("send_reply", { subject: "Lamp", message: "New bulb.", priority: "High", close_it: true });
  await tab.page.locator(PROMPT).getByRole("button", { name: "Allow" }).click({ noWaitAfter: true });
  expect((await running).status).toBe("loading");
  await tab.page.waitForURL("**/done");
  expect((await tab.call("view_page")).outcome.status).toBe("done");
  expect(posts.slice(-2)).toEqual([
    "/tickets/1/reply message=A+test.&priority=Low&signed=The+desk&reference=",
    "/tickets/3/reply message=New+bulb.&priority=High&signed=The+desk&reference=&close=on",
  ]);
  expect(tab.requests.filter((url) => url.includes("recorder"))).toEqual([]);
});

test("a cell is named by its own column, and what its field marks is no sign of success", async () => {
  const site = await startRecording(await openDashboard(server.link, { host: "none" }), "/plan");
  await site.locator(".cell").last().click();
  await site.keyboard.type("25");
  await site.keyboard.press("Enter");
  await site.getByText("3. Press the Enter key").waitFor();
  await barOn(site).click();
  await site.getByText("Go back to the dashboard").waitFor();
  expect((await server.api("recorder")).recorded.recording).toMatchObject({
    steps: [
      { step: { open: "/plan" } },
      { step: { fill: "Planned", in: "Attic", with: "25" } },
      { step: { key: "Enter" } },
    ],
    selection: "",
  });
  await server.api("recorder-cancel", { all: true });
});

test("a recording starts in an application whose service worker answers every address", async () => {
  const dashboard = await openDashboard(server.link, { host: "none" });
  const app = await dashboard.context.newPage();
  await app.goto(`${server.url}/tickets`);
  await app.evaluate(() => navigator.serviceWorker.register("/worker.js").then(() => navigator.serviceWorker.ready));
  const site = await startRecording(dashboard, "/tickets#/open");
  expect(site.url()).toBe(`${server.url}/tickets#/open`);
  await server.api("recorder-cancel", { all: true });
});

test("only the owner starts a recording, and only its ticket gets the recorder", async () => {
  const body = JSON.stringify({ path: "/", origin: server.url });
  expect((await raw(`${server.adminUrl}/api/recorder`, { method: "POST", body })).status).toBe(401);
  expect((await server.admin("/api/recorder", { path: "/", origin: "https://other.test" })).status).toBe(400);
  const { waitsFor } = await server.api("recorder", { path: "/", origin: server.url });
  const script = waitsFor.link.replace("#toolfront-ticket=", ".js?");
  const statusOf = async (url, options) => (await raw(url, options)).status;
  expect(await statusOf(script)).toBe(200);
  expect(await statusOf(script.replace(".js?", "?"), { method: "POST", body: '{"recording":7}' })).toBe(400);
  for (const url of [script.split("?")[0], `${script.slice(0, -1)}!`]) expect(await statusOf(url)).toBe(404);
  await server.api("recorder-cancel", { all: true });
  expect(await statusOf(script)).toBe(404);
});

test("a saved tool takes no other's name, and a faulty one is refused by its step", async () => {
  const tool = { description: "A job.", steps: [{ open: "/" }] };
  const save = (id, saved) => server.change({ set: "customTool", id, tool: saved, replaces: false });
  expect((await save("search_site", tool)).error.message).toContain("already named");
  expect((await save("job", { ...tool, steps: [{ press: "{x}" }] })).error.message).toContain("Step 1");
});

test("an address is recorded without its tokens", () => {
  const address =
    "https://a.test/reset/9f86d081884c7d659a2feaa0c55ad015;jsessionid=1?id=wiki:start&sectok=1&api_key=2#access_token=3";
  expect(withoutSecrets(new URL(address))).toBe("/reset/…?id=wiki:start");
  expect(["ghp_16C7e42F292c6912E7710c838347Ae178B4a", "Order 2031-03-09, no. 1234"].map(looksSecret)).toEqual([
    true,
    false,
  ]);
});

test("any kept text comes back as it was typed", () => {
  let seed = 29;
  function pick(items) {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  }
  for (let i = 0; i < 2000; i++) {
    const typed = Array.from({ length: 7 }, () => pick(["{", "}", "\\", "a", "{a}", " "])).join("");
    expect(fillText(`${asTemplate(typed)}{a}`, { a: "{a}\\{" })).toBe(`${typed}{a}\\{`);
  }
});
