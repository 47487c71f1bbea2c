import { createHash } from "node:crypto";
import { findOne, textContent } from "domutils";
import { packOptions } from "../../../config/derived.ts";
import { packsOf } from "../../../config/packs.ts";
import type { Config } from "../../../config/schema.ts";
import { messageOf } from "../../../core/errors.ts";
import { isWrittenIn } from "../../../text/language.ts";
import { draftFingerprint, draftPage, draftTextLength, type PageDraft } from "../../../text/page.ts";
import type { ParsedPage } from "./read-page.ts";
import type { Description, PageFacts } from "./reading.ts";

/** A notice is short, so this much of a page tells one. */
const FACE_CHARS = 1000;

export const digestOf = (...parts: (string | Uint8Array)[]): string =>
  parts
    .reduce((hash, part) => hash.update(part).update("\0"), createHash("sha1"))
    .digest("base64url")
    .slice(0, 20);

/** Words with digits or slashes may be a time, a request's id or the address that was asked for. */
function faceOf(htmlTitle: string, { markdown }: PageDraft): string {
  const words = markdown.slice(0, FACE_CHARS).split(/\s+/);
  return digestOf(htmlTitle, words.filter((word) => !/[\d/]/.test(word)).join(" "));
}

/** Returns a function that takes from a parsed page all that outlives its tree. */
export function pageDescriber(
  config: Config,
  warn: (message: string) => void,
): (page: ParsedPage, url: URL) => { facts: PageFacts; description: Description } {
  const { main, remove } = config.markdown;
  const surveys = packsOf(config).flatMap((pack) =>
    pack.survey?.page ? [{ id: pack.id, survey: pack.survey, options: packOptions(config, pack) }] : [],
  );

  return ({ root, visible = root }, url) => {
    const findings: Record<string, unknown> = {};
    for (const { id, survey, options } of surveys) {
      try {
        // Cloned, because a slice of the page's text would keep all of it alive.
        findings[id] = structuredClone(survey.page?.(root, url, options));
      } catch (error) {
        warn(`The ${id} pack could not read some pages: ${messageOf(error)}`);
      }
    }
    const head = findOne(({ name }) => name === "head", root.children)?.children ?? root.children;
    const title = findOne(({ name }) => name === "title", head);
    const htmlTitle = title ? textContent(title).trim().replace(/\s+/g, " ") : "";
    const draft = draftPage(visible, url, { selectors: { main, remove } });
    const facts = structuredClone({
      fingerprint: draftFingerprint(draft),
      face: faceOf(htmlTitle, draft),
      length: draftTextLength(draft),
      htmlTitle,
      lang: findOne(({ name }) => name === "html", root.children)?.attribs.lang ?? "",
      isMislabelled: isWrittenIn(draft.metadata.lang ?? "", draft.markdown) === false,
      isDefaultLanguage: draft.metadata.isDefaultLanguage,
      siteName: findOne(({ attribs }) => attribs.property === "og:site_name", head)?.attribs.content,
    });
    return { facts, description: { findings, draft } };
  };
}
