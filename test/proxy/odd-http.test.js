// Messages that Chromium takes directly, and that a strict parser refuses.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { beforeAll, expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { raw, TAG } from "../support/http.js";
import { stopLater } from "../support/teardown.js";

const PAGE = htmlPage("Kettles", "<p>Copper</p>");
const LENGTH = `Content-Length: ${PAGE.length}`;
const reply = (...lines) => ["HTTP/1.1 200 OK", "Content-Type: text/html", ...lines, "", PAGE].join("\r\n");
const ODD = {
  "/continue": `HTTP/1.1 100 Continue\r\n\r\n${reply(LENGTH)}`,
  "/folded": reply("X-Note: one\r\n two", LENGTH),
  "/bare-lf": reply(LENGTH).replaceAll("\r\n", "\n"),
  "/equal-lengths": reply(LENGTH, LENGTH),
};
const OTHERS = {
  "/": reply(LENGTH),
  "*": "HTTP/1.1 204 No Content\r\nAllow: GET, OPTIONS\r\n\r\n",
  "/unequal-lengths": reply(LENGTH, "Content-Length: 3"),
  "/not-modified": 'HTTP/1.1 304 Not Modified\r\nETag: "a"\r\nContent-Length: 5000\r\n\r\n',
  "/digest": reply(LENGTH, "Unencoded-Digest: sha-256=:AAAA:", "Repr-Digest: sha-256=:AAAA:"),
};

let origin;
let site;
beforeAll(async () => {
  const server = createServer((socket) =>
    socket
      .on("error", () => {})
      .on("data", (data) => {
        const url = new URL(`${data}`.split(" ")[1] ?? "", "http://site/");
        const ruled = url.pathname === "/ruled" && reply(LENGTH, `Cache-Control: ${url.searchParams.get("is")}`);
        const answer = ruled || { ...ODD, ...OTHERS }[url.pathname.replace("/*", "*")];
        socket.write(answer ?? "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n");
      }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  stopLater(() => void server.close());
  origin = `http://127.0.0.1:${server.address().port}`;
  site = await serve(origin, { config: { packs: { "mcp-server-client": false } } });
});

test.each(Object.keys(ODD))("Chromium shows %s directly and through the proxy", async (path) => {
  const { page } = await openTab(origin + path);
  expect(await page.title()).toBe("Kettles");
  const response = await page.goto(site.url + path);
  expect([await page.title(), await response.text()]).toEqual(["Kettles", expect.stringMatching(TAG)]);
});

test("lengths that differ are refused, and the log says why", async () => {
  expect((await raw(`${site.url}/unequal-lengths`)).status).toBe(502);
  await site.waitFor(/Content-Length/i);
});

test("a 304 may state the length of the 200", async () => {
  expect(await raw(`${site.url}/not-modified`, { headers: { "if-none-match": '"a"' } })).toMatchObject({
    status: 304,
    text: "",
  });
});

test.each([
  ["OPTIONS *", /^HTTP\/1.1 204.*allow: GET, OPTIONS/is],
  ["GET http://shop.test/", /^HTTP\/1.1 200.*Copper/s],
])("%s reaches the origin", async (start, expected) => {
  const socket = connect(new URL(site.url).port, "127.0.0.1");
  socket.write(`${start} HTTP/1.1\r\nHost: shop.test\r\nConnection: close\r\n\r\n`);
  expect(Buffer.concat(await socket.toArray()).toString()).toMatch(expected);
});

test("a tagged page loses the digests of its old bytes", async () => {
  const { headers, text } = await raw(`${site.url}/digest`);
  expect(text).toMatch(TAG);
  expect(Object.keys(headers).filter((name) => name.includes("digest"))).toEqual([]);
});

test.each([
  ["auto", [true, true, false, false]],
  ["tag", [true, true, true, true]],
  ["obey", [false, false, false, false]],
])("noTransform %s", async (noTransform, expected) => {
  const { url, output } = await serve(origin, { config: { proxy: { noTransform } }, indexed: false });
  const rules = ["private, no-transform", "No-Transform, no-store", "no-transform", "public, no-cache, no-transform"];
  const pages = await Promise.all(rules.map((rule) => raw(`${url}/ruled?is=${encodeURIComponent(rule)}`)));
  expect(pages.map(({ text }) => text !== PAGE)).toEqual(expected);
  if (noTransform === "auto") await expect.poll(() => output().match(/RFC 9110/g)).toHaveLength(1);
});
