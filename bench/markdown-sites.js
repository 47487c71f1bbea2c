import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { siteFolder } from "../test/support/shared.js";
import { startPhpSite } from "./support/php-site.js";

/**
 * The ground truth, by selector: where each site keeps its content, what inside that is not content, and
 * the navigation and footers whose text must stay out. Toolfront is given none of this.
 */
export const SITES = {
  python: {
    load: () => folderPages("python"),
    content: "div.body",
    notContent: "nav.contents, a.headerlink, .sidebar:has(nav)",
    chrome: ".mobile-nav, div.related, .sphinxsidebar, div.footer",
  },
  apache: {
    load: () => folderPages("apache"),
    content: "#page-content",
    notContent: "#quickview, .toplang, div.top, a.permalink",
    chrome: "#page-header, #path, .toplang, .bottomlang, #footer, #quickview",
  },
  reference: {
    load: () => folderPages("reference"),
    content: "div.chapter, div.preface, div.appendix, div.book",
    notContent: "div.toc",
    chrome: ".navheader, .navfooter",
  },
  dokuwiki: {
    load: () =>
      servedPages("dokuwiki", async () =>
        ["start", "wiki:welcome", "wiki:syntax", "wiki:dokuwiki", "playground:playground"].map(
          (id) => `/doku.php?id=${id}`,
        ),
      ),
    content: "div.page",
    notContent: "#dw__toc",
    chrome: "#dokuwiki__header, #dokuwiki__pagetools, #dokuwiki__footer, #dw__toc, .docInfo",
  },
  wordpress: {
    load: () => servedPages("wordpress", sitemapPaths),
    content: ".entry-content, .entry-header",
    notContent: "form",
    chrome: "#masthead, .widget-area, #colophon, .post-navigation, .pagination, #respond, .skip-link",
  },
};

function folderPages(name) {
  const folder = siteFolder(name);
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(".html"))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((file) => ({ url: `https://example.test${file.slice(folder.length)}`, bytes: readFileSync(file) }));
}

async function sitemapPaths(origin, path = "/wp-sitemap.xml") {
  const xml = await (await fetch(origin + path)).text();
  const paths = [...xml.matchAll(/<loc>(.*?)<\/loc>/g)].map(([, address]) => new URL(address).pathname);
  return (await Promise.all(paths.map((next) => (next.endsWith(".xml") ? sitemapPaths(origin, next) : next)))).flat();
}

async function servedPages(name, listPaths) {
  const { url: origin, stop } = await startPhpSite(name);
  const pages = [];
  for (const path of await listPaths(origin)) {
    pages.push({ url: origin + path, bytes: Buffer.from(await (await fetch(origin + path)).arrayBuffer()) });
  }
  await stop();
  return pages;
}
