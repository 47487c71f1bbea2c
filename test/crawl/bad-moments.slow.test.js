import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contentsOf } from "../hosts/site.js";
import { CLI, serve, startProcess, toolfront } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { startOrigin } from "../support/http.js";
import { answering, changingSite, linksTo, operated } from "./changing-site.js";

const numberOf = (path) => Number(/\d+$/.exec(path)?.[0] ?? -1);
const everyPage = (handler) => (path) => path !== "/robots.txt" && handler;
const pageCountIn = (out) => JSON.parse(readFileSync(join(out, "snapshot.json"), "utf8")).pageCount;

test.each([
  ["a maintenance page with 200", everyPage(answering(200, htmlPage("Back soon", "<p>We are painting.</p>")))],
  [
    "a maintenance page that names the time",
    everyPage((_, res) => answering(200, htmlPage("Back soon", `<p>Ticket ${Math.random()}</p>`))(_, res)),
  ],
  ["403 for all", () => answering(403)],
  ["404 for all", () => answering(404)],
  [
    "a redirect to sign-in for all",
    (path) =>
      path.startsWith("/login")
        ? answering(200, htmlPage("Sign in", "<p>Who are you?</p>"))
        : answering(302, "", { location: `/login?to=${path}` }),
  ],
  ["503 for the last 25", (path) => numberOf(path) >= 73 && answering(503)],
])("the good pages outlive %s, and the owner is told", async (_, fault) => {
  const origin = await changingSite(98);
  const site = await operated(origin.url);
  origin.fault = fault;
  expect(await site.recrawl()).toMatchObject({ indexed: true, pages: 99, crawl: "failing" });
  expect(await site.find("topic90")).toEqual(["/page/90"]);
  expect(site.output()).toMatch(/last good (index|text) stays/);

  origin.fault = undefined;
  origin.texts.set("/page/90", "Now about samovars.");
  // The crawl that is under way may still be waiting to ask the failed pages again.
  await expect.poll(() => site.find("samovars")).toEqual(["/page/90"]);
  await expect.poll(site.health).toMatchObject({ pages: 99, crawl: "ok" });
});

test("a page that closes goes at once while the others answer, and one that is gone goes in any case", async () => {
  const origin = await changingSite(20);
  const site = await operated(origin.url);
  origin.fault = (path) => [401, 403, 404, 410][numberOf(path)] && answering([401, 403, 404, 410][numberOf(path)]);
  expect(await site.recrawl()).toMatchObject({ pages: 17, crawl: "ok" });
  origin.fault = (path) => path !== "/robots.txt" && (path === "/" ? answering(410) : answering(403));
  expect(await site.recrawl()).toMatchObject({ pages: 16, crawl: "failing" });
  expect(await site.metrics()).toMatch(/^toolfront_crawl_failures_total [1-9]/m);
});

test("`index` leaves the snapshot untouched when it meets 403, unless forced", async () => {
  const [origin, out] = [await changingSite(10), tempFolder()];
  await toolfront(["index", origin.url, "--out", out]);
  const before = contentsOf(out);
  origin.fault = () => answering(403);
  const { code, stderr } = await toolfront(["index", origin.url, "--out", out]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/status 403.*untouched/s)]);
  expect(contentsOf(out)).toEqual(before);
  origin.fault = (path) => numberOf(path) > 1 && answering(404);
  await toolfront(["index", origin.url, "--out", out, "--force"]);
  expect(pageCountIn(out)).toBe(3);
});

test("a broken section is reported, and the rest is published by the first crawl", async () => {
  const origin = await changingSite(299);
  const sitemap = Array.from({ length: 40 }, (_, i) => `${origin.url}/broken/${i}`).join("\n");
  origin.fault = (path) =>
    path === "/sitemap.xml"
      ? answering(200, sitemap, { "content-type": "text/plain" })
      : path.startsWith("/broken") && answering(500);
  const site = await serve(origin.url);
  await site.waitFor(/40 pages could not be fetched, such as \/broken\/\d+: status 500/);
  expect((await site.health()).pages).toBe(300);
  expect(origin.fullAnswers.filter((path) => path === "/page/150").length).toBeLessThanOrEqual(2);
});

test("no page is lost to a Retry-After date, a busy sitemap or a sitemap's prefix", async () => {
  const opensAt = Date.now() + 3500;
  let sitemapAsked = 0;
  const origin = await startOrigin({
    "/": htmlPage("Home", `<p>Welcome.</p>${linksTo(["/busy"])}`),
    "/busy": (req, res) =>
      (Date.now() < opensAt
        ? answering(503, "", { "retry-after": new Date(opensAt + 1000).toUTCString() })
        : answering(200, htmlPage("Busy", "<p>At last.</p>")))(req, res),
    "/sitemap.xml": (_, res) =>
      sitemapAsked++ === 0
        ? res.writeHead(503).end()
        : res.end(
            `<ns0:urlset xmlns:ns0="http://www.sitemaps.org/schemas/sitemap/0.9"><ns0:url><ns0:loc>${origin.url}/mapped</ns0:loc></ns0:url></ns0:urlset>`,
          ),
    "/mapped": htmlPage("Mapped", "<p>Only in the sitemap.</p>"),
  });
  const out = tempFolder();
  await toolfront(["index", origin.url, "--out", out]);
  expect(pageCountIn(out)).toBe(3);
});

test("a disk that takes no more is named as the cause", async () => {
  const origin = await changingSite(30);
  // A limit on the size of a file stands in for a full disk.
  const args = ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, CLI, "serve", origin.url, "--port", "0"];
  const site = startProcess("sh", args, { cwd: tempFolder(), killSignal: "SIGKILL" });
  const [message] = await site.waitFor(/Cannot index.*/);
  expect(message).toMatch(/disk/i);
  expect(message).not.toMatch(/Is the site running/);
});

test("a page that exhausts the heap is skipped, and the others are published", async () => {
  const origin = await changingSite(5);
  origin.texts.set("/page/2", Array.from({ length: 400_000 }, (_, i) => `<b id=a${i}>w${i}</b>`).join(" "));
  origin.fault = (path) => path === "/page/2" && answering(200, htmlPage("Huge", origin.texts.get(path)));
  const site = await serve(origin.url, { env: { NODE_OPTIONS: "--max-old-space-size=100" }, args: ["--verbose"] });
  await site.waitFor(/Skipped \/page\/2: .*memory/);
  expect((await site.health()).pages).toBe(5);
});

test("a pack whose survey throws is named, and the other packs work", async () => {
  const cwd = tempFolder({
    "toolfront.config.json": JSON.stringify({ plugins: ["./odd"] }),
    "odd/package.json": '{"type":"module"}',
    "odd/pack.js": `export default { id: "odd", summary: "Fails.", plan: () => ({ tools: [] }),
      survey: { page() { throw new Error("no tides today"); }, finish() { throw new Error("no tides today"); } } };`,
  });
  const site = await operated((await changingSite(3)).url, { cwd });
  await site.waitFor(/odd.*no tides today/);
  expect(await site.find("topic1")).toEqual(["/page/1"]);
});

test("two servers on one data folder both serve what either crawls", async () => {
  const origin = await changingSite(10);
  const first = await operated(origin.url);
  const second = await operated(origin.url, { cwd: first.cwd });
  for (const [word, crawling] of [
    ["samovars", second],
    ["teapots", second],
    ["ladles", second],
    ["spoons", first],
  ]) {
    origin.texts.set("/page/3", `Now about ${word}.`);
    await crawling.recrawl();
    for (const site of [first, second]) await expect.poll(() => site.find(word)).toEqual(["/page/3"]);
  }
});
