import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { startOrigin } from "../support/http.js";
import { compressed, join, jpeg, manifest, sample, signedJpeg } from "./files.js";
import { file, images, startSampleSite } from "./site.js";

const SCAN = "scan_images_c2pa";
const INSPECT = "inspect_image_c2pa";
const HILLS = sample("hills.jpg");
const PIXEL = Buffer.from("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==", "base64");
const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();

let site;
beforeAll(async () => {
  site = await startSampleSite();
});

const open = (body, headers) => openTab(site.page(body, headers));
const scan = async (body, headers) => (await open(body, headers)).call(SCAN);
const pathsOf = ({ results }) => results.map(({ src }) => src.replace(site.url, ""));

describe("scan", () => {
  test("is offered once the page has an image, and loads at most 12 KB of its own", async () => {
    const tab = await open('<img src="/hills.jpg?count" width="1" height="1">');
    await tab.call("list_site_pages");
    expect(await tab.names()).not.toContain(SCAN);
    await tab.page.evaluate(
      (html) => document.body.insertAdjacentHTML("beforeend", html),
      images("/hills.jpg", "/aurora-ai-sample.webp"),
    );
    expect((await tab.tool(SCAN)).annotations).toMatchObject({ readOnly: true, untrustedContent: true });

    // The first call of any tool in the page loads call.js, the code of the leave to look, and what they import.
    const sourceOf = async (url) => (await fetch(url)).text();
    const callFile = tab.requests.find((url) => /\/call-\w+\.js$/.test(url));
    const leaveFile = tab.requests.find((url) => /\/leave-\w+\.js$/.test(url));
    const common = (await sourceOf(callFile)) + (await sourceOf(leaveFile));
    const fresh = await open(images("/hills.jpg", "/aurora-ai-sample.webp"));
    await fresh.tool(SCAN);
    const before = fresh.requests.length;
    const result = await fresh.call(SCAN);
    const own = fresh.requests
      .slice(before)
      .filter(
        (url) => url.includes("/.webmcp/") && url !== callFile && !common.includes(`"./${url.split("/").pop()}"`),
      );
    const sizes = await Promise.all(own.map(async (url) => gzipSync(await sourceOf(url)).length));
    expect(own.join()).toContain("c2pa-page");
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(12_000);

    expect(result).toMatchObject({ imageCount: 2, scanned: 2, withC2pa: 2, unreadable: 0 });
    expect(result.results[0]).toEqual({
      src: `${site.url}/hills.jpg`,
      hasC2pa: true,
      credentials: "embedded",
      format: "image/jpeg",
      manifestCount: 1,
      claimGenerator: "Toolfront Samples/1.0",
      title: "Hills in the morning",
      signedBy: "Toolfront Samples",
      aiGenerated: false,
      signatureVerified: false,
    });
    expect(result.results[1].aiGenerated).toBe(true);
    expect(fresh.errors).toEqual([]);
  });

  test("finds each distinct image once, and no tracker", async () => {
    site.routes["/pixel"] = file(PIXEL);
    site.routes["/beacon"] = (_, response) => response.writeHead(204).end();
    const result =
      await scan(`${images("/hills.jpg", "/hills.jpg#again", "/pixel")}<img src="/beacon" hidden><img alt="">
      <img src="/hills.jpg?small" srcset="/hills.jpg?w=1,h=2 1x, /hills.jpg?large 2x">
      <picture><source media="(max-width: 1px)" srcset="/hills.jpg?narrow"><source srcset="/hills.jpg?wide">${images("/hills.jpg?old")}</picture>
      <img src="/pixel" data-src="/hills.jpg?lazy"><img data-srcset="/hills.jpg?lazy-set, /hills.jpg?b 2x">
      <p><template shadowrootmode="open">${images("/hills.jpg?shadow")}</template></p>
      <div style="height: 20000px"></div><img loading="lazy" src="/hills.jpg?below">`);
    expect(pathsOf(result)).toEqual(
      ["", "?w=1,h=2", "?wide", "?lazy", "?lazy-set", "?shadow", "?below"].map((query) => `/hills.jpg${query}`),
    );
    expect(result.withC2pa).toBe(7);
    expect([...site.readsOf("/pixel"), ...site.readsOf("/beacon")]).toEqual([]);
  });

  test("says why an image cannot be read, and fetches no remote manifest", async () => {
    const other = await startOrigin({
      "/open.webp": file(sample("aurora-ai-sample.webp"), { "access-control-allow-origin": "*" }),
      "/closed.jpg": file(HILLS),
    });
    Object.assign(site.routes, {
      "/moved": redirect(`${other.url}/open.webp`),
      "/text.jpg": file(join("Sorry")),
      "/cut.jpg": file(HILLS.subarray(0, 1000)),
      "/linked.jpg": file(jpeg(), { link: `<${other.url}/m.c2pa>; rel="c2pa-manifest"` }),
    });
    const { results, unreadable } = await scan(
      images(
        `${other.url}/open.webp?token=1`,
        "/moved",
        "/linked.jpg",
        `${other.url}/closed.jpg`,
        "/gone.jpg",
        "/text.jpg",
        "/cut.jpg",
      ),
    );
    expect(results.map(({ hasC2pa, credentials, error }) => [hasC2pa, error?.code ?? credentials])).toEqual([
      [true, "embedded"],
      [true, "embedded"],
      [false, "remote"],
      [null, "unavailable"],
      [null, "not_found"],
      [null, "unsupported_format"],
      [null, "malformed"],
    ]);
    expect([unreadable, results[3].error.message]).toEqual([4, expect.stringContaining("CORS")]);
    expect(other.requests.filter(({ method, url }) => method !== "GET" || url === "/m.c2pa")).toEqual([]);
  });

  test("sends cookies only to listed paths, and stays off excluded paths and actions", async () => {
    const closed = ["/private/a.jpg", "/thumb?action=delete"];
    for (const path of [...closed, "/members/a.jpg", "/public.jpg"]) site.routes[path] = file(HILLS);
    site.routes["/members/hop"] = redirect("/public.jpg");
    site.routes["/detour"] = redirect(closed[0]);
    const tab = await open(images("/members/a.jpg", "/public.jpg", "/members/hop", "/detour", ...closed), {
      "set-cookie": "id=1",
    });
    const { results } = await tab.call(SCAN);
    expect(results.map(({ hasC2pa, error }) => hasC2pa ?? error.code)).toEqual([
      true,
      true,
      true,
      ...Array(3).fill("not_allowed"),
    ]);
    const cookies = (path) => [...new Set(site.readsOf(path).map(({ headers }) => headers.cookie))];
    expect(["/members/a.jpg", "/public.jpg", ...closed].map(cookies)).toEqual([["id=1"], [undefined], [], []]);
    for (const src of [...closed, "http://127.0.0.1:9/a.jpg"])
      expect((await tab.call(INSPECT, { src })).error.code).toBe("not_allowed");
  });

  test("takes 50 images in a call, and the rest by cursor", async () => {
    const tab = await open(images(...Array.from({ length: 52 }, (_, i) => `/hills.jpg?${i}`)));
    const first = await tab.call(SCAN);
    expect(first).toMatchObject({ imageCount: 52, scanned: 50, withC2pa: 50 });
    const rest = await tab.call(SCAN, { cursor: first.nextCursor });
    expect([pathsOf(rest), rest.nextCursor]).toEqual([["/hills.jpg?50", "/hills.jpg?51"], undefined]);
    expect((await tab.call(SCAN, { cursor: "7-x" })).error.code).toBe("invalid_input");
  });

  test("reads under 2% of a 10 MB JPEG, and hangs up on a server that ignores Range", async () => {
    const large = join(jpeg(), Buffer.alloc(1e7));
    let hungUp = false;
    site.routes["/large.jpg"] = file(large);
    // It never sends more than a hundredth, so the scan can end only by not waiting for the rest.
    site.routes["/whole.jpg"] = (_, response) => {
      response.writeHead(200, { "content-length": large.length }).write(large.subarray(0, 1e5));
      response.on("close", () => (hungUp = true));
    };
    const { results } = await scan('<img data-src="/large.jpg"><img data-src="/whole.jpg">');
    expect(results.map(({ credentials }) => credentials)).toEqual(["none", "none"]);
    expect(site.routes["/large.jpg"].sent).toBeLessThan(large.length * 0.02);
    await expect.poll(() => hungUp).toBe(true);
  });

  test("fetches four at a time, and stops when cancelled", async () => {
    const counts = { opened: 0, closed: 0 };
    site.routes["/slow.jpg"] = (_, response) => {
      counts.opened++;
      response.on("close", () => counts.closed++);
    };
    const tab = await open(Array.from({ length: 9 }, (_, i) => `<img data-src="/slow.jpg?${i}">`).join(""));
    const cancel = new AbortController();
    const call = tab.call(SCAN, {}, cancel.signal).catch(() => {});
    await expect.poll(() => counts.opened).toBe(4);
    cancel.abort();
    await call;
    await expect.poll(() => counts.closed).toBe(4);
    await tab.call(INSPECT, { src: "/hills.jpg" });
    expect(counts.opened).toBe(4);
  });

  test("reads data: and blob: images, which inspect takes by the names given", async () => {
    const csp = { "content-security-policy": "script-src 'self'; connect-src 'self' blob:" };
    const tab = await open(images(`data:image/jpeg;base64,${HILLS.toString("base64")}`), csp);
    await tab.page.evaluate(async () => {
      const src = URL.createObjectURL(await (await fetch("/aurora-ai-sample.webp")).blob());
      await document.body.appendChild(Object.assign(new Image(), { src })).decode();
    });
    const { results } = await tab.call(SCAN);
    expect(results.map(({ aiGenerated }) => aiGenerated)).toEqual([false, true]);
    for (const { src, title } of results) {
      expect(src.length).toBeLessThan(100);
      expect(await tab.call(INSPECT, { src })).toMatchObject({ src, title });
    }
  });

  test("reads a compressed manifest, up to a limit", async () => {
    site.routes["/packed.jpg"] = file(signedJpeg(compressed(manifest({ title: "Packed" }))));
    site.routes["/huge.jpg"] = file(signedJpeg(compressed(Buffer.alloc(40e6))));
    const { results } = await scan(images("/packed.jpg", "/huge.jpg"));
    expect(results).toMatchObject([{ title: "Packed" }, { hasC2pa: true, manifestError: { code: "too_large" } }]);
  });
});
