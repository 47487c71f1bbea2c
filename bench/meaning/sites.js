// The sites that questions are asked of, as folders.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sharedPath, siteFolder } from "../../test/support/shared.js";
import { pages } from "../extraction/pages.js";
import { htmlOf } from "../search-peers.js";

export const linesOf = (name) =>
  readFileSync(sharedPath(`retrieval/${name}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Those that have to be made are made in `parent`. */
export function folderOf(site, parent) {
  if (site === "python") return siteFolder(site);
  if (site === "faq") return `${siteFolder("python")}/faq`;
  if (site === "apache") return `${siteFolder(site)}/en`;
  const folder = join(parent, site);
  mkdirSync(folder, { recursive: true });
  if (site === "reference") {
    for (const name of readdirSync(siteFolder(site)).filter((file) => file.endsWith(".en.html")))
      copyFileSync(join(siteFolder(site), name), join(folder, name));
  } else if (site === "shop") {
    // As one shop, so without the addresses that the pages claim.
    for (const { id, type, html } of pages())
      if (type === "product")
        writeFileSync(
          join(folder, `${id}.html`),
          html.replace(/<(link|base)\b[^>]*>|<meta[^>]*(charset|og:url|robots)[^>]*>/gi, ""),
        );
  } else {
    for (const doc of linesOf(`${site}/docs`)) writeFileSync(join(folder, `${doc.id}.html`), htmlOf(doc, site));
  }
  return folder;
}
