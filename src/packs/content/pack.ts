import { z } from "zod";
import { pathPatterns } from "../../core/config-fields.ts";
import type { Pack } from "../../core/pack.ts";
import { LLMS_FILE } from "../../site/llms.ts";
import { byImportance, fullText, llmsSource } from "../../site/llms-survey.ts";
import { nextPageOf } from "../../site/next-page.ts";
import { SITE_MAP_FILE } from "../../site/site-map.ts";
import { type ContentSummary, storePages } from "../../site/stored-pages.ts";
import { handlers } from "./handlers.ts";
import type { ContentSettings } from "./settings.ts";
import { getCurrentArticle, listSitePages, readLlmsTxt, readMarkdownPage } from "./tools.ts";

const options = z.strictObject({
  withCookies: pathPatterns
    .optional()
    .describe(
      "Path patterns for the only pages that agents may read with the visitor's cookies. Toolfront then shows no prompt. Without this list, it asks the visitor.",
    ),
  articles: pathPatterns
    .optional()
    .describe(
      "Path patterns for the pages that offer `get_current_article`. By default, Toolfront guesses from each page's text.",
    ),
});

export const content: Pack<z.infer<typeof options>, ContentSettings, ContentSummary, string> = {
  id: "content",
  summary: "Reads pages and their sections as Markdown, lists the site's pages and sums it up in llms.txt.",
  options,
  plan: ({ withCookies, articles }, { summary, snapshot }) => ({
    tools: [
      readMarkdownPage,
      { ...getCurrentArticle, ...(articles && { paths: articles }) },
      ...(snapshot?.pageCount === 0 ? [] : [readLlmsTxt, listSitePages]),
    ],
    settings: {
      ...(withCookies && { withCookies }),
      ...(articles && { articlesListed: true }),
      ...(summary && summary.base !== "/" && { base: summary.base }),
    },
    servesMarkdown: true,
  }),
  handlers,
  survey: {
    ignoresOptions: true,
    page: nextPageOf,
    async finish(site) {
      const ranked = byImportance(site);
      site.write(SITE_MAP_FILE, JSON.stringify(site.pages.map(({ path, title }) => ({ path, title }))));
      site.write(LLMS_FILE, JSON.stringify(await llmsSource(site, ranked)));
      site.write("llms-full.txt", fullText(site, ranked));
      return storePages(site, site.findings);
    },
  },
};
