import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { changingSite, operated } from "../crawl/changing-site.js";
import { serve } from "../support/cli.js";
import { htmlPage, projectPath } from "../support/files.js";
import { raw, rawStream, startOrigin } from "../support/http.js";
import { stopLater } from "../support/teardown.js";

test("SIGHUP loses no request", async () => {
  let finish;
  const origin = await startOrigin({
    "/": htmlPage("Home", "<p>Tea</p>"),
    "/slow": (_, res) => (finish = () => res.end("done")),
  });
  const site = await serve(origin.url);
  const open = raw(`${site.url}/slow`);
  await expect.poll(() => finish).toBeDefined();
  process.kill(site.pid, "SIGHUP");
  await site.waitFor(/SIGHUP/);
  finish();
  expect([(await open).text, (await raw(site.url)).status]).toEqual(["done", 200]);
});

test("all the package's entry points load at once", async () => {
  const { exports } = JSON.parse(readFileSync(projectPath("package.json"), "utf8"));
  const names = Object.keys(exports)
    .filter((entry) => !entry.endsWith(".json"))
    .map((entry) => `toolfront${entry.slice(1)}`);
  const script = `console.log((await Promise.all(${JSON.stringify(names)}.map((name) => import(name)))).length)`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
    cwd: projectPath(),
  });
  expect(Number(stdout)).toBe(names.length);
});

test("clients that stop reading llms-full.txt hold up no other", async () => {
  const text = (page) =>
    Array.from({ length: 20_000 }, (_, i) => (Math.imul(i + page, 2654435761) >>> 20).toString(36)).join(" ");
  const site = await serve(
    Object.fromEntries([0, 1, 2, 3].map((i) => [`${i || "index"}.html`, htmlPage(`Page ${i}`, `<p>${text(i)}</p>`)])),
  );
  const url = `${site.url}/llms-full.txt`;
  for (const coding of ["gzip", "identity", "gzip", "identity"]) {
    const stalled = await rawStream(url, { headers: { "accept-encoding": coding } });
    stopLater(() => stalled.destroy());
  }
  const [plain, packed] = [await raw(url), await raw(url, { headers: { "accept-encoding": "gzip" } })];
  expect(plain.text).toContain(text(3));
  expect(gunzipSync(packed.body).equals(plain.body)).toBe(true);
  // A length is known only for bytes that were compressed beforehand.
  expect(Number(packed.headers["content-length"])).toBe(packed.body.length);
});

test("the JSON log and the metrics tell each request, with no cookie or query value", async () => {
  const site = await operated((await changingSite(2)).url, { args: ["--log", "json"] });
  await raw(`${site.url}/missing?email=CANARY`, { headers: { cookie: "id=CANARY" } });
  await site.waitFor(/"path":"\/missing".*\n/);
  const lines = site
    .output()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.find(({ path }) => path === "/missing")).toMatchObject({
    method: "GET",
    status: 404,
    ms: expect.any(Number),
  });
  expect(site.output()).not.toContain("CANARY");
  expect(await site.metrics()).toMatch(/^toolfront_http_requests_total\{status="404"\} 1$/m);
  expect(await site.metrics()).toMatch(/^toolfront_http_request_duration_seconds_count.* [1-9]/m);
});
