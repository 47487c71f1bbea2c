import { randomBytes } from "node:crypto";
import zlib from "node:zlib";
import iconv from "iconv-lite";
import { beforeAll, describe, expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { raw, rawStream, startOrigin, TAG } from "../support/http.js";
import { trialToken } from "../support/trial-token.js";

const PAGE = htmlPage("Tea", "<p>Green tea, 日本語.</p>");
const HTML = { "content-type": "text/html" };
const routes = { "/": PAGE };
let origin;
let proxy;

/** A zstd frame of stored blocks (RFC 8878), as Node 20 cannot compress it. */
function zstdFrame(text) {
  const bytes = Buffer.from(text);
  const parts = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38])];
  for (let at = 0; at < bytes.length; at += 2 ** 16) {
    const block = bytes.subarray(at, at + 2 ** 16);
    const header = Buffer.alloc(3);
    header.writeUIntLE((block.length << 3) | Number(at + block.length === bytes.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}

const DECODERS = {
  gzip: zlib.gunzipSync,
  deflate: zlib.inflateSync,
  br: zlib.brotliDecompressSync,
  identity: (bytes) => bytes,
};
const decoded = ({ headers, body }) => DECODERS[headers["content-encoding"] ?? "identity"](body).toString();

let count = 0;
function route(body, headers = {}, status = 200) {
  const path = `/page-${count++}`;
  routes[path] =
    typeof body === "function"
      ? body
      : (_, res) => res.writeHead(status, { ...HTML, "content-length": Buffer.byteLength(body), ...headers }).end(body);
  return proxy.url + path;
}

beforeAll(async () => {
  origin = await startOrigin(routes);
  proxy = await serve(origin.url);
});

describe.each([
  ["small", PAGE],
  ["large", htmlPage("Large", randomBytes(900_000).toString("hex"))],
])("a %s page", (_, page) => {
  test.each([
    ["identity", (text) => text],
    ["gzip", zlib.gzipSync],
    ["br", (text) => zlib.brotliCompressSync(text, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 1 } })],
    ["deflate", zlib.deflateSync],
    ["deflate", zlib.deflateRawSync],
    ["zstd", zstdFrame],
  ])("sent as %s is the page plus one tag, every time", async (coding, encode) => {
    const url = route(encode(page), { "content-encoding": coding });
    for (let i = 0; i < 3; i++) {
      const response = await raw(url, { headers: { "accept-encoding": "gzip, br, deflate, zstd" } });
      expect(response.headers["content-encoding"]).toBe(coding === "zstd" ? "gzip" : coding);
      expect(Number(response.headers["content-length"] ?? response.body.length)).toBe(response.body.length);
      expect(decoded(response).match(TAG)).toHaveLength(1);
      expect(decoded(response).replace(TAG, "") === page).toBe(true);
    }
  });
});

test("visitors whose pages share an ETag each get their own, with their own nonce", async () => {
  const url = route((req, res) => {
    const headers = {
      ...HTML,
      etag: '"same"',
      "content-encoding": "gzip",
      "content-security-policy": `script-src 'nonce-${req.headers["x-nonce"]}'`,
    };
    res.writeHead(200, headers).end(zlib.gzipSync(htmlPage(req.headers.cookie)));
  });
  for (const [cookie, nonce] of [
    ["one", "a"],
    ["one", "a"],
    ["two", "a"],
    ["two", "a"],
    ["two", "b"],
  ]) {
    const response = await raw(url, { headers: { cookie, "x-nonce": nonce } });
    expect(decoded(response)).toMatch(new RegExp(`<title>${cookie}</title><script [^>]* nonce="${nonce}">`));
    expect(response.headers["content-security-policy"]).toBe(`script-src 'nonce-${nonce}'`);
  }
});

test("a Shift_JIS page, and a page flushed inside a character, keep their bytes and read correctly", async () => {
  const legacy = iconv.encode(PAGE.replace("utf-8", "Shift_JIS"), "shift_jis");
  const utf8 = Buffer.from(PAGE);
  const cut = utf8.indexOf("語") + 1;
  const split = route((_, res) =>
    res.writeHead(200, HTML).write(utf8.subarray(0, cut), () => setTimeout(() => res.end(utf8.subarray(cut)), 50)),
  );
  for (const [url, bytes] of [
    [route(legacy), legacy],
    [split, utf8],
  ]) {
    expect((await raw(url)).body.toString("latin1").split(TAG)).toEqual(bytes.toString("latin1").split(/(?=<\/head>)/));
    expect((await raw(url, { headers: { accept: "text/markdown" } })).text).toContain("Green tea, 日本語.");
  }
});

describe.each(["identity", "gzip"])("a page sent in parts (%s)", (coding) => {
  test.each([
    ["<!doctype html><head></head><p>First", "<p>Last"],
    ["<!doctype html><head><link rel=preload href=First>", "</head><p>Last"],
  ])("arrives in parts: %s", async (first, last) => {
    let sink;
    const url = route((_, res) => {
      res.writeHead(200, { ...HTML, "content-encoding": coding });
      sink = coding === "gzip" ? zlib.createGzip({ flush: zlib.constants.Z_SYNC_FLUSH }) : res;
      if (sink !== res) sink.pipe(res);
      sink.write(first);
    });
    const response = await rawStream(url);
    let text = "";
    for await (const chunk of coding === "gzip" ? response.pipe(zlib.createGunzip()) : response) {
      text += chunk;
      if (text.includes("First") && !sink.writableEnded) sink.end(last);
    }
    expect([text.match(TAG).length, text.replace(TAG, "")]).toEqual([1, first + last]);
  });
});

describe("passes unchanged", () => {
  test.each([
    ["a fragment", "<li>One</li>", { etag: '"f"' }],
    ["a compressed fragment", zlib.gzipSync("<li>One</li>"), { "content-encoding": "gzip" }],
    [
      "a large compressed fragment",
      zlib.gzipSync(`<li>${randomBytes(900_000).toString("hex")}`),
      { "content-encoding": "gzip" },
    ],
    ["a download", PAGE, { "content-disposition": "attachment" }],
    ["partial content", PAGE, { "content-range": "bytes 0-9/99" }, 206],
    ["other text", PAGE, { "content-type": "text/plain" }],
    ["broken gzip", "not gzip", { "content-encoding": "gzip" }],
    ["an unknown encoding", "??", { "content-encoding": "compress" }],
    ["no-transform", PAGE, { "cache-control": "no-transform" }],
    ["a policy of hashes", PAGE, { "content-security-policy": "script-src 'sha256-abc'" }],
  ])("%s", async (_, body, headers, status = 200) => {
    const response = await raw(route(body, headers, status));
    expect(response.body.equals(Buffer.from(body))).toBe(true);
    expect(response).toMatchObject({ status, headers: { ...headers, "content-length": `${Buffer.byteLength(body)}` } });
  });

  test("and logs each reason once", async () => {
    for (const policy of ["script-src 'none'", "default-src 'none'"])
      await raw(route(PAGE, { "content-security-policy": policy }));
    await raw(route(PAGE, { "content-security-policy": "sandbox" }));
    await proxy.waitFor(/sandbox/);
    expect(proxy.output().match(/does not admit the bridge/g)).toHaveLength(1);
  });

  test("and tells the owner of pages, not of what their scripts fetch", async () => {
    const site = await serve(origin.url);
    const [part, file, page] = [
      route("<li>One</li>"),
      route(PAGE, { "content-disposition": "attachment" }),
      route("<li>Two</li>"),
    ].map((url) => new URL(url).pathname);
    const tab = await openTab(`${site.url}/`);
    const fetched = await tab.page.evaluate(
      (paths) => Promise.all(paths.map(async (path) => (await fetch(path, { method: "POST" })).text())),
      [part, file],
    );
    expect(fetched).toEqual(["<li>One</li>", PAGE]);
    await tab.page.goto(site.url + page);
    await site.waitFor(/it is a fragment/);
    expect(site.output().match(/No tag added to \S+/g)).toEqual([`No tag added to ${page}`]);
  });

  test("an excluded page", async () => {
    routes["/admin/"] = PAGE;
    expect((await raw(`${proxy.url}/admin/`)).text).toBe(PAGE);
  });
});

test("gzip that breaks off after the head does not look whole", async () => {
  const whole = zlib.gzipSync(htmlPage("Large", randomBytes(900_000).toString("hex")));
  await expect(raw(route(whole.subarray(0, -100_000), { "content-encoding": "gzip" }))).rejects.toThrow(/aborted/);
});

describe("revalidation", () => {
  const MODIFIED = "Wed, 21 Oct 2020 07:28:00 GMT";
  const conditional = (validator, body = PAGE) =>
    route((req, res) => {
      const isFresh = validator.etag
        ? req.headers["if-none-match"] === validator.etag
        : req.headers["if-modified-since"] === MODIFIED;
      res.writeHead(isFresh ? 304 : 200, { ...HTML, ...validator }).end(isFresh ? undefined : body);
    });
  let changed;
  beforeAll(async () => {
    changed = await serve(origin.url, {
      config: { packs: { c2pa: false }, originTrialTokens: [trialToken({ expiry: 1e9 }), trialToken()] },
    });
  });

  test.each([{ etag: '"a"' }, { etag: 'W/"a"' }, { etag: "bare" }, { "last-modified": MODIFIED }])(
    "with %j ends in 304 until the tag changes",
    async (validator) => {
      const url = conditional(validator);
      const { etag } = (await raw(url)).headers;
      expect(etag).not.toBe(validator.etag);
      expect((await raw(url, { method: "HEAD" })).headers.etag).toBe(etag);
      const headers = { "if-none-match": etag, "if-modified-since": MODIFIED };
      expect(await raw(url, { headers })).toMatchObject({ status: 304, text: "", headers: { etag } });

      const afterChange = await raw(url.replace(proxy.url, changed.url), { headers });
      expect(afterChange.status).toBe(200);
      expect(afterChange.text.match(TAG)[0]).not.toContain("c2pa");
      const markdown = await raw(url, { headers: { ...headers, accept: "text/markdown" } });
      expect([markdown.status, markdown.headers.etag]).toEqual([200, undefined]);
    },
  );

  test("a page cached before Toolfront gets the tag, and one that never gets it still ends in 304", async () => {
    const headers = { accept: "text/html", "if-none-match": '"a"' };
    expect((await raw(conditional({ etag: '"a"' }), { headers })).text).toMatch(TAG);
    expect((await raw(conditional({ etag: '"a"' }, "<li>"), { headers })).status).toBe(304);
  });

  test("trial tokens go with each page, and start-up warns of bad ones", async () => {
    expect((await raw(changed.url)).headers["origin-trial"]).toBe(`${trialToken({ expiry: 1e9 })}, ${trialToken()}`);
    expect(changed.output()).toMatch(/originTrialTokens\[0\] expired on 2001-09-09/);
    expect(changed.output()).toMatch(/originTrialTokens\[1\] is for another origin, https:\/\/site\.test/);
  });
});

test("switched off, the site passes through untouched", async () => {
  const off = await serve(origin.url, { config: { enabled: false }, indexed: false });
  expect((await raw(off.url, { headers: { accept: "text/markdown" } })).text).toBe(PAGE);
  expect((await raw(`${off.url}/llms.txt`)).status).toBe(404);
  expect(await raw(`${off.url}/.webmcp/bridge.js`)).toMatchObject({ status: 200, text: "" });
});
