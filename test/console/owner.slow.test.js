// The dashboard as an owner uses it.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findChromium } from "../../src/node/browser/chromium.ts";
import { hasNginx, startNginx } from "../hosts/nginx.js";
import { startEmbeddings } from "../meaning/stand-in.js";
import { toolfront } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { freePort } from "../support/http.js";
import { BAKERY, serveConsole } from "./console.js";
import { openDashboard } from "./dashboard.js";

it("is worked by the keyboard alone, from an unanswered question to its answer", async () => {
  const site = await serveConsole(BAKERY, { config: { usage: { misses: true } } });
  await site.beacon({ outcome: "empty", miss: "vegan buns" });
  await site.beacon({ tool: "run_page_action", pack: "actions", outcome: "denied" });
  await site.beacon({ tool: "run_page_action", pack: "actions" });
  const owner = await openDashboard(site.link);
  const { keyboard } = owner.page;
  async function use(name, key = "Enter") {
    const focused = () =>
      owner.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    for (let presses = 0; (await focused()) !== name; presses++) {
      expect(presses, name).toBeLessThan(80);
      await keyboard.press("Tab");
    }
    expect(await owner.page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle)).not.toBe("none");
    await keyboard.press(key);
  }
  await owner.sees(/3 steps to go live[\s\S]*"url":"http:.*\/.webmcp\/mcp"[\s\S]*Calls in the last/);
  await use("forms pack", "Space");
  await owner.sees(/3 indexed pages\.[\s\S]*actions\s+Shows agents.*It is off because forms are off/);
  await use("Usage");
  await owner.sees(/run_page_action\s+1\s+0\s+1\s+0/);
  await use("Answer “vegan buns”");
  await owner.page.getByRole("dialog").waitFor();
  await keyboard.type("On Fridays.");
  await use("Save");
  await owner.sees(/vegan buns\s+Answered/);
  await expect.poll(() => owner.page.evaluate(() => document.activeElement.ariaLabel)).toBe("Answer “vegan buns”");
  expect((await site.call("search_site", { query: "vegan buns" })).results[0].snippet).toBe("On Fridays.");

  // All calls were on one day, which has no neighbour for a line to reach.
  const colouredPixels = owner.page
    .getByRole("img", { name: /latency/ })
    .locator("canvas")
    .evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.filter(
        (red, i) => i % 4 === 0 && data[i + 3] > 200 && Math.abs(red - data[i + 1]) + Math.abs(red - data[i + 2]) > 80,
      ).length;
    });
  expect(await colouredPixels).toBeGreaterThan(4);
});

it("shows readable paths, refreshes one page, remembers it, and follows the model and an outage", async () => {
  const { meaning } = await startEmbeddings();
  const many = Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [`服务/项目${n}.html`, htmlPage(`项目${n}`, `<p>第${n}项服务。</p>`)]),
  );
  const args = ["--admin-port", `${await freePort()}`];
  const site = await serveConsole({ ...BAKERY, ...many }, { args, config: { packs: { search: { meaning } } } });
  const owner = await openDashboard(site.link);
  await owner.open("Index");
  await owner.sees(/less than a minute ago[\s\S]*In use for search/);
  await owner.page.getByRole("searchbox", { name: "Filter pages" }).fill("项目29");
  await owner.sees(/\/服务\/项目29.html/);
  const box = owner.page.getByRole("textbox", { name: "Page" });
  await box.fill("/服务/项目1.html");
  await owner.press("Refresh this page");
  await owner.sees(/\/服务\/项目1.html: unchanged/);
  await owner.page.reload();
  expect(await box.inputValue()).toBe("/服务/项目1.html");

  await site.stop();
  await owner.press("Re-index now");
  await owner.sees(/may be out of date/);
  await site.restart();
  await expect.poll(() => owner.page.getByRole("alert").count()).toBe(0);
});

it("shows a check that is running after a visit elsewhere, and saves the report on screen", async () => {
  const site = await serveConsole();
  await site.api("check", { path: "/" });
  const owner = await openDashboard(site.link);
  await owner.open("Check");
  await owner.page.getByRole("textbox", { name: "Page" }).fill("/faq.html");
  await owner.press("Check");
  await owner.open("Index");
  await owner.open("Check");
  await owner.sees(/Opening \/faq.html in Chromium/);
  await owner.sees(/Checked \S+\/faq.html/);
  const [download] = await Promise.all([owner.page.waitForEvent("download"), owner.press("Save as HTML")]);
  expect(readFileSync(await download.path(), "utf8")).toContain("/faq.html");
  expect((await site.api("check.html?checkedAt=earlier")).error.message).toMatch(/newer check/);
});

it.skipIf(!hasNginx)("works behind a TLS proxy, for a site under a base path", async () => {
  const keys = tempFolder();
  const [cert, key, chromium] = ["cert.pem", "key.pem", "chromium"].map((name) => join(keys, name));
  const names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", cert, ...names], {
    stdio: "ignore",
  });
  writeFileSync(chromium, `#!/bin/sh\nexec ${findChromium()} --allow-insecure-localhost "$@"`, { mode: 0o755 });
  const [port, adminPort, securePort, secureAdminPort] = await Promise.all([1, 2, 3, 4].map(freePort));
  const tls = (from, to) => `server { listen 127.0.0.1:${from} ssl; ssl_certificate ${cert}; ssl_certificate_key ${key};
    location / { proxy_pass http://127.0.0.1:${to}; proxy_set_header Host $http_host; proxy_set_header X-Forwarded-Proto https; } }`;
  await startNginx({ server: "", http: tls(securePort, port) + tls(secureAdminPort, adminPort) });

  const home = `https://localhost:${securePort}/bakery/`;
  const env = { NODE_EXTRA_CA_CERTS: cert, TOOLFRONT_CHROMIUM: chromium };
  const pages = Object.fromEntries(
    Object.entries(BAKERY).map(([file, html]) => [file, html.replaceAll('="/', '="/bakery/')]),
  );
  const site = await serveConsole(pages, {
    port,
    env,
    config: { site: home },
    args: ["--trust-forwarded", "--admin-port", `${adminPort}`],
  });
  const owner = await openDashboard(`https://localhost:${secureAdminPort}/#token=${site.token}`, {
    ignoreHTTPSErrors: true,
  });
  await owner.sees(RegExp(`HTTPS\\s+Done[\\s\\S]*${home}.webmcp/mcp`));
  await owner.flip("c2pa pack");
  await owner.open("Agent's view");
  await owner.sees(/Tokens saved[\s\S]*\/bakery\/[\s\S]*Sourdough/);
  await owner.open("Tools");
  await owner.page.getByRole("textbox", { name: "Page" }).fill("order.html");
  await owner.press("List its tools");
  await owner.sees(/prepare_order/);

  const reports = [
    await site.api("check", { path: "/bakery/" }),
    JSON.parse((await toolfront(["check", home, "--json"], { env })).stdout),
  ];
  for (const report of reports) {
    expect(report).toMatchObject({ url: home, partial: false, summary: { errors: 0 } });
    expect(report.passed.join()).toMatch(/llms.txt: at \/bakery\/.*MCP: a server at \/bakery\/.webmcp\/mcp/);
  }
});
