// The tag as `build` writes it. A mark tells it from one that the owner pasted, which is never touched.
import { getElementsByTagName } from "domutils";
import { parseDocument } from "htmlparser2";
import { SERVER_ASSET_FOLDER, siteOrigin } from "../../config/derived.ts";
import { HeadScanner } from "../../edge/inject/head-scanner.ts";
import { ALREADY_TAGGED, Injector } from "../../edge/inject/injector.ts";
import type { Plan } from "../../edge/plan.ts";

const MARK = 'data-toolfront="build"';
const OURS = new RegExp(
  `(?:<meta http-equiv="origin-trial" content="[^"]*"/>)*<script type="module" src="[^"]*" ${MARK}[^>]*></script>`,
  "g",
);
const UTF8_BOM = /^\xef\xbb\xbf/;

/** The page as it was before any build. */
export function withoutTag(page: Buffer): Buffer {
  if (!page.includes(MARK)) return page;
  const text = page.toString("latin1");
  const scanner = new HeadScanner({ onTag: () => false });
  scanner.push(text.replace(UTF8_BOM, "   "), true);
  // Past the head, the same text is the page's own content.
  return Buffer.from(text.slice(0, scanner.offset).replace(OURS, "") + text.slice(scanner.offset), "latin1");
}

/** Takes a page without our tag. `skipped` says why it stays so. */
export function withTag(page: Buffer, { tag, prefix, base, config }: Plan): { page: Buffer; skipped?: string } {
  if (hasPastedTag(page, [prefix, `${base}${SERVER_ASSET_FOLDER}/`])) return { page, skipped: ALREADY_TAGGED };
  const tokens = config.originTrialTokens.map((token) => `<meta http-equiv="origin-trial" content="${token}"/>`);
  const injector = new Injector({
    tag: tokens.join("") + tag.replace(/ src="[^"]*"/, `$& ${MARK}`),
    origin: siteOrigin(config) ?? "https://site.invalid",
    prefix,
  });
  const tagged = Buffer.concat([...injector.push(page), ...injector.end()]);
  return { page: tagged, ...injector.outcome };
}

/** Anywhere in the page, whereas the injector sees only the head. */
function hasPastedTag(page: Buffer, prefixes: string[]): boolean {
  if (!page.includes("bridge.js")) return false;
  const scripts = getElementsByTagName("script", parseDocument(page.toString("latin1")));
  return scripts.some(({ attribs }) =>
    prefixes.some((prefix) => attribs.src?.split("?")[0]?.endsWith(`${prefix}bridge.js`)),
  );
}
