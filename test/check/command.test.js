import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { toolfront } from "../support/cli.js";
import { tempFolder } from "../support/files.js";
import { freePort, startOrigin } from "../support/http.js";
import { CREDENTIAL, FAULTY_SITE, page } from "./pages.js";

test("errors exit 1; the site's text stays text, in the terminal and in a report that stands alone", async () => {
  const site = await startOrigin(FAULTY_SITE);
  const file = join(tempFolder(), "report.html");
  const { code, stdout } = await toolfront(["check", site.url, "--html", file, "--settle", "100"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/terse +\/tools\.js:6\n.*error name-invalid\n {2}bad name: .*\n {2}Fix: Use 1 to 128/s);
  expect(stdout).toMatch(/35 tools, 25 errors, 19 warnings\.\n$/);
  expect(stdout).not.toContain("\u001b");
  expect(stdout + readFileSync(file, "utf8")).not.toContain(CREDENTIAL);

  const { page, requests, errors } = await openTab(pathToFileURL(file).href);
  expect(await page.locator("main").innerText()).toMatch(/Errors\s+25.*<img src=x onerror=alert\(1\)>/s);
  expect(await page.locator("img, script").count()).toBe(0);
  await page.locator("details").first().click();
  await page.evaluate(axe.source);
  const backgrounds = new Set();
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
    expect(violations.map(({ id, nodes }) => `${id} at ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  }
  expect(backgrounds.size).toBe(2);
  expect([requests.length, errors]).toEqual([1, []]);
});

test("warnings alone exit 0, and without Chromium the result says that it is partial", async () => {
  const site = await startOrigin({ "/": page("") });
  const env = { TOOLFRONT_CHROMIUM: "/no/such/chromium" };
  const [json, text] = await Promise.all(
    [["--json"], []].map((more) => toolfront(["check", site.url, ...more], { env })),
  );
  expect([json.code, text.code]).toEqual([0, 0]);
  expect(JSON.parse(json.stdout)).toMatchObject({ version: 1, partial: true, summary: { errors: 0, warnings: 7 } });
  expect(text.stdout).toMatch(/This result is partial\..*Chromium was not found/);
});

test("a site that is down exits 1, and wrong usage 2", async () => {
  const url = `http://127.0.0.1:${await freePort()}/`;
  const runs = [[url], ["tea.example"], [url, "--html", "no/such/report.html"]].map((args) =>
    toolfront(["check", ...args]),
  );
  expect((await Promise.all(runs)).map(({ code, stderr }) => `${code} ${stderr}`)).toEqual([
    `1 error: Cannot read ${url} (connection refused).\n`,
    expect.stringMatching(/^2 error: tea.example is not an http or https URL/),
    "2 error: --html: the folder no/such does not exist.\n",
  ]);
});
