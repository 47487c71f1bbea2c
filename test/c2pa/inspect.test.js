import { beforeAll, describe, expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { manifest, sample, signedJpeg } from "./files.js";
import { file, images, startSampleSite, startSite } from "./site.js";

const INSPECT = "inspect_image_c2pa";
const HILLS = sample("hills.jpg");

let site;
beforeAll(async () => {
  site = await startSampleSite();
});

const open = (body, headers) => openTab(site.page(body, headers));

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
