import { findOne, textContent } from "domutils";
import { packOptions } from "../../../config/derived.ts";
import { packsOf } from "../../../config/packs.ts";
import type { Config } from "../../../config/schema.ts";
import { messageOf } from "../../../core/errors.ts";
import { draftPage } from "../../../text/page.ts";
import type { CrawledPage } from "./page-set.ts";
import type { ParsedPage } from "./read-page.ts";

type Description = Omit<CrawledPage, "path" | "canonical">;

/** Returns a function that takes from a parsed page all that outlives its tree. */
export function pageDescriber(
  config: Config,
  warn: (message: string) => void,
): (page: ParsedPage, url: URL) => Description {
  const { main, remove } = config.markdown;
  const surveys = packsOf(config).flatMap((pack) =>
    pack.survey?.page ? [{ id: pack.id, survey: pack.survey, options: packOptions(config, pack) }] : [],
  );

  return ({ root, visible = root }, url) => {
    const findings: Record<string, unknown> = {};
    for (const { id, survey, options } of surveys) {
      try {
        findings[id] = survey.page?.(root, url, options);
      } catch (error) {
        warn(`The ${id} pack could not read some pages: ${messageOf(error)}`);
      }
    }
    const head = findOne(({ name }) => name === "head", root.children)?.children ?? root.children;
    const title = findOne(({ name }) => name === "title", head);
    // Cloned, because a slice of the page's text would keep all of it alive.
    const kept = structuredClone({
      findings,
      htmlTitle: title ? textContent(title).trim().replace(/\s+/g, " ") : "",
      lang: findOne(({ name }) => name === "html", root.children)?.attribs.lang ?? "",
      siteName: findOne(({ attribs }) => attribs.property === "og:site_name", head)?.attribs.content,
    });
    return { ...kept, draft: draftPage(visible, url, { selectors: { main, remove } }) };
  };
}
