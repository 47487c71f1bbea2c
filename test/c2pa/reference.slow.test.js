import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { hasShared, sharedPath } from "../support/shared.js";
import { file, images, startSite } from "./site.js";

const INSPECT = "inspect_image_c2pa";

test.skipIf(!hasShared)("every reference image gives the official reader's answers", async () => {
  const site = await startSite();
  const expected = Object.entries(JSON.parse(readFileSync(sharedPath("c2pa/expected.json"), "utf8")));
  for (const [name] of expected) site.routes[`/ref/${name}`] = file(readFileSync(sharedPath(`c2pa/${name}`)));
  const tab = await openTab(site.page(images(...expected.map(([name]) => `/ref/${name}`))));
  const { results } = await tab.call("scan_images_c2pa");
  expect(results).toHaveLength(20);

  for (const [i, [name, want]] of expected.entries()) {
    const { hasC2pa, format, manifestCount, claimGenerator, title, signedBy } = want;
    const summary = { hasC2pa, format, manifestCount, claimGenerator, title, signedBy, signatureVerified: false };
    expect.soft(results[i], name).toMatchObject(summary);
    expect.soft(results[i].remoteManifestUrl ?? null, name).toBe(want.remoteManifestUrl);
    expect.soft(results[i].aiGenerated === true, name).toBe(["signed-es256.png", "ocsp.jpg"].includes(name));

    const inspected = await tab.call(INSPECT, { src: results[i].src });
    const [active] = inspected.manifests;
    expect.soft(inspected, name).toMatchObject(summary);
    expect.soft(want, name).toMatchObject({
      signerCommonName: active?.certificate.subject.commonName ?? null,
      signatureAlg: active?.signatureAlg ?? null,
      signedAt: active?.signedAt ?? null,
      claimVersion: active?.claimVersion ?? null,
      actions: active?.actions.map(({ action }) => action) ?? [],
      ingredientCount: active?.ingredients.length ?? 0,
    });
    if (name.startsWith("signed-")) expect.soft(active.authors, name).toEqual(["Sample Author"]);
    if (name.startsWith("truepic")) expect.soft(active).toMatchObject({ cameraMake: "Google", cameraModel: "Pixel 5" });

    const verified = await tab.call(INSPECT, { src: results[i].src, verify: true });
    const { validationState = null, failureCodes = [], ingredientFailureCodes = [] } = verified;
    expect.soft(want, name).toMatchObject({ validationState, failureCodes, ingredientFailureCodes });
    expect
      .soft(verified, name)
      .toMatchObject({ signatureVerified: want.validationState === "Valid", signerTrusted: false });
  }
  expect(tab.requests.filter((url) => !url.includes(site.url))).toEqual([]);
});
