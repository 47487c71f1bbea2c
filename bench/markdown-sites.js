import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { sharedPath, siteFolder } from "../test/support/shared.js";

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
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const site = spawn("bash", [sharedPath("sites/site.sh"), "serve", name, port], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(site, "exit");
  try {
    for await (const line of createInterface(site.stdout)) if (line.startsWith("ready")) break;
    const origin = `http://127.0.0.1:${port}`;
    const pages = [];
    for (const path of await listPaths(origin)) {
      pages.push({ url: origin + path, bytes: Buffer.from(await (await fetch(origin + path)).arrayBuffer()) });
    }
    return pages;
  } finally {
    site.kill();
    await exited;
  }
}
