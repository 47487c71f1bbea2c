import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { startOrigin } from "../support/http.js";
import { compressed, join, jpeg, manifest, ROOT_PEM, sample, signedJpeg } from "./files.js";
import { file, images, startSite } from "./site.js";

const SCAN = "scan_images_c2pa";
const INSPECT = "inspect_image_c2pa";
const HILLS = sample("hills.jpg");
const PIXEL = Buffer.from("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==", "base64");
const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();

let site;
beforeAll(async () => {
  const c2pa = { trustAnchors: [ROOT_PEM], timeStampAnchors: [ROOT_PEM], withCookies: ["/members"] };
  site = await startSite({ exclude: ["/private"], packs: { c2pa } });
  for (const name of ["hills.jpg", "hills-at-dusk.jpg", "aurora-ai-sample.webp"])
    site.routes[`/${name}`] = file(sample(name));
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

    // The first call of any tool loads call.js and what it imports.
    const sourceOf = async (url) => (await fetch(url)).text();
    const callFile = tab.requests.find((url) => /\/call-\w+\.js$/.test(url));
    const common = await sourceOf(callFile);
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

describe("inspect", () => {
  test("tells the history, and loads no verifier unasked", async () => {
    const tab = await open(images("/hills.jpg"));
    const result = await tab.call(INSPECT, { src: "/hills-at-dusk.jpg" });
    expect(result).toMatchObject({ manifestCount: 2, signatureVerified: false });
    expect(result.manifests[0]).toMatchObject({
      authors: ["The Toolfront project"],
      actions: [{ action: "c2pa.opened", ingredients: ["hills.jpg"] }, { action: "c2pa.edited" }],
      ingredients: [{ title: "hills.jpg", relationship: "parentOf", manifest: result.manifests[1].label }],
      certificate: {
        subject: { commonName: "Toolfront Sample Signer" },
        issuer: { commonName: "Toolfront Sample Root" },
      },
    });
    expect(Date.parse(result.manifests[0].certificate.validUntil)).toBeGreaterThan(Date.parse("2070"));
    expect(tab.requests.join()).not.toMatch(/\.wasm|verify/);
  });

  test("pages a long history and loses none of it", async () => {
    const actions = Array.from({ length: 400 }, (_, i) => ({
      action: "c2pa.edited",
      description: `${i}`.padEnd(99, "x"),
    }));
    site.routes["/long.jpg"] = file(signedJpeg(manifest({ assertions: { "c2pa.actions.v2": { actions } } })));
    const tab = await open(images("/long.jpg"));
    const found = [];
    for (let page = {}; page.nextCursor || found.length === 0; ) {
      page = await tab.call(INSPECT, { src: "/long.jpg", cursor: page.nextCursor });
      found.push(...page.manifests.flatMap((part) => part.actions ?? []));
    }
    expect(found).toEqual(actions);
  });
});

describe("verify", () => {
  const verify = (tab, src = "/hills.jpg") => tab.call(INSPECT, { src, verify: true });
  const underPolicy = (policy) =>
    site.page(images("/hills.jpg"), { "content-security-policy": `default-src 'self' data:; ${policy}` });
  const WASM = "script-src 'self' 'wasm-unsafe-eval'";

  test("trusts the owner's anchor, and notices one changed byte", async () => {
    const changed = Buffer.from(HILLS);
    changed[changed.length - 99] ^= 1;
    site.routes["/changed.jpg"] = file(changed);
    site.routes["/forged.jpg"] = file(signedJpeg(manifest()));
    const tab = await openTab(underPolicy(`${WASM}; worker-src blob:`));
    for (const src of ["/hills-at-dusk.jpg", "/aurora-ai-sample.webp"]) {
      expect(await verify(tab, src)).toMatchObject({ signatureVerified: true, signerTrusted: true, failureCodes: [] });
    }
    const failed = { signatureVerified: false, signerTrusted: false };
    expect(await verify(tab, "/changed.jpg")).toMatchObject({
      ...failed,
      failureCodes: ["assertion.dataHash.mismatch"],
    });
    expect(await verify(tab, "/forged.jpg")).toMatchObject({ ...failed, notVerified: { code: "rejected" } });
    expect(tab.errors).toEqual([]);
  });

  test.each([
    ["", "wasm-unsafe-eval"],
    [WASM, "worker-src"],
    [`${WASM}; worker-src blob:; require-trusted-types-for 'script'`, "Trusted Types"],
  ])("answers false, with the reason, under the policy [%s]", async (policy, reason) => {
    expect(await verify(await openTab(underPolicy(policy)))).toMatchObject({
      title: "Hills in the morning",
      signatureVerified: false,
      notVerified: { code: "csp_blocked", message: expect.stringContaining(reason) },
    });
  });

  test.each(["'self'", "blob:"])("works over HTTPS with worker-src %s", async (source) => {
    const tab = await openTab();
    const secure = site.url.replace("http:", "https:");
    await tab.context.route(`${secure}/**`, async (route) => {
      const answer = await fetch(route.request().url().replace(secure, site.url));
      const headers = Object.fromEntries([...answer.headers].filter(([name]) => /^content-(type|security)/.test(name)));
      await route.fulfill({ status: answer.status, headers, body: Buffer.from(await answer.arrayBuffer()) });
    });
    await tab.page.goto(underPolicy(`${WASM}; worker-src ${source}`).replace(site.url, secure));
    expect(await verify(tab)).toMatchObject({ signatureVerified: true });
  });

  test("the owner can leave the verifier out", async () => {
    const plain = await startSite({ packs: { c2pa: { verify: false } } });
    plain.routes["/hills.jpg"] = file(HILLS);
    const tab = await openTab(plain.page(images("/hills.jpg")));
    expect(await verify(tab)).toMatchObject({
      hasC2pa: true,
      signatureVerified: false,
      notVerified: { code: "verifier_off" },
    });
    const { packFiles } = await import("../../dist/browser-assets.js");
    const statusAt = async ({ url }) => (await fetch(`${url}/.webmcp/${packFiles.c2pa.binaries[0]}`)).status;
    expect([await statusAt(site), await statusAt(plain)]).toEqual([200, 404]);
  });
});
