import { expect, it } from "vitest";
import which from "which";
import { serve, startProcess } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { startOrigin } from "../support/http.js";

const FIREFOX = which.sync("firefox-esr", { nothrow: true });
/** Nothing leaves this machine: all but loopback goes to a proxy that is not there. */
const PREFERENCES = Object.entries({
  "network.proxy.type": 1,
  ...Object.fromEntries(
    ["http", "ssl"].flatMap((kind) => [
      [`network.proxy.${kind}`, "127.0.0.1"],
      [`network.proxy.${kind}_port`, 9],
    ]),
  ),
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.healthreport.uploadEnabled": false,
}).map((entry) => `user_pref(${entry.map((part) => JSON.stringify(part))});`);

/** Runs in the page, as an extension's agent would. */
async function agent() {
  const tools = async () => (await document.modelContext?.getTools()) ?? [];
  while (!(await tools()).some(({ name }) => name === "prepare_order"))
    await new Promise((done) => setTimeout(done, 50));
  const call = async (name, input) =>
    JSON.parse(
      await document.modelContext.executeTool(
        (await tools()).find((tool) => tool.name === name),
        JSON.stringify(input),
      ),
    );
  const found = await call("search_site", { query: "rye" });
  const read = await call("read_markdown_page", { path: "/breads" });
  await call("prepare_order", { loaf: "rye" });
  return { found, read, filled: document.forms[0].loaf.value, browser: navigator.userAgent };
}

it.skipIf(!FIREFOX)("searches, reads and fills a form in Firefox, through the polyfill", async () => {
  let report;
  // By GET, since a POST with the filled value would wait for the visitor.
  const script = `<script>(${agent})().catch(String).then((result) => fetch("/report?" + encodeURIComponent(JSON.stringify(result))))</script>`;
  const origin = await startOrigin({
    "/": htmlPage(
      "Bakery",
      '<a href="/breads">Breads</a><form method="post" id="order"><label>Loaf <input name="loaf"></label><button>Send</button></form>',
      script,
    ),
    "/breads": htmlPage("Breads", "<p>Sourdough and rye, baked daily.</p>"),
    "/report"(req, res) {
      report = JSON.parse(decodeURIComponent(req.url.split("?")[1]));
      res.end();
    },
  });
  const { url } = await serve(origin.url, { config: { polyfill: true } });
  const profile = tempFolder({ "user.js": PREFERENCES.join("\n") });
  startProcess(FIREFOX, ["--headless", "--no-remote", "--profile", profile, url], {
    env: { ...process.env, HOME: profile, MOZ_CRASHREPORTER_DISABLE: "1" },
  });
  await expect.poll(() => report).toBeDefined();
  expect(report).toMatchObject({
    browser: expect.stringContaining("Firefox"),
    found: { results: [{ url: `${url}/breads` }] },
    read: { markdown: expect.stringContaining("baked daily") },
    filled: "rye",
  });
});
