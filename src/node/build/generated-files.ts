// The files that `build` adds to a site, by their path in its folder.

import { readdirSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { assetFolderOf, isPackOn, siteOrigin } from "../../config/derived.ts";
import { decodePath } from "../../core/paths.ts";
import { META_FILE, parseJson, type Snapshot, TEMPLATE_FILE } from "../../core/snapshot.ts";
import { DOCUMENTS, documentsOf } from "../../edge/discovery/addresses.ts";
import { DESCRIBE } from "../../edge/discovery/documents.ts";
import { hasRobotsPolicy } from "../../edge/discovery/robots.ts";
import { withPolicy } from "../../edge/discovery/robots-policy.ts";
import type { Plan } from "../../edge/plan.ts";
import { llmsText } from "../../site/llms.ts";
import { SITE_MAP_FILE } from "../../site/site-map.ts";
import { findStoredPage } from "../../site/stored-pages.ts";
import { shortTwinsOf, twinOf } from "../../site/twins.ts";
import { renderMarkdownDocument } from "../../text/markdown-document.ts";
import { readBinary } from "../binaries.ts";

export type Files = Map<string, Uint8Array>;

const FULL_TEXT = "content/llms-full.txt";
const MAX_FILE_NAME_BYTES = 255;
/** A page then has up to four files, and some hosts take no more than 20,000. */
const MAX_PAGES_WITH_SHORT_TWINS = 3000;

/** The asset folder. Each file comes after those that it names, so that a site being served never points at a gap. */
export async function assetFiles(plan: Plan, data: Files): Promise<Files> {
  const scripts = [...plan.assets].map(([name, { source, immutable }]) => ({ name, source, immutable }));
  const inOrder = [
    ...scripts.filter(({ immutable }) => immutable),
    ...scripts.filter(({ immutable }) => !immutable).reverse(),
  ];
  const files: Files = new Map();
  const add = (name: string, bytes: Uint8Array) => files.set(`${assetFolderOf(plan.config)}/${name}`, bytes);
  for (const [name, bytes] of data) add(`data/${name}`, bytes);
  for (const name of plan.binaries) add(name, await readBinary(name));
  for (const { name, source } of inOrder) add(name, Buffer.from(source));
  return files;
}

/** What browsers read of a snapshot. A static host serves every file, so a pack that is off leaves none. */
export async function dataFiles({ config }: Plan, snapshot: Snapshot, snapshotFolder: string): Promise<Files> {
  const { meta } = snapshot;
  const root = join(snapshotFolder, meta.id);
  const names = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .filter((name) => name === TEMPLATE_FILE || (name !== FULL_TEXT && isPackOn(config, name.split("/")[0] ?? "")));
  const files: Files = new Map();
  for (const name of names.sort()) files.set(`${meta.id}/${name}`, (await snapshot.read(name)) ?? new Uint8Array());
  const packs = Object.fromEntries(Object.entries(meta.packs).filter(([id]) => isPackOn(config, id)));
  return files.set(META_FILE, Buffer.from(JSON.stringify({ ...meta, packs })));
}

/** The llms files and each indexed page's Markdown twin. */
export async function markdownFiles({ config, base }: Plan, snapshot: Snapshot): Promise<Files> {
  const files: Files = new Map();
  const origin = siteOrigin(config) ?? "";
  files.set("llms.txt", Buffer.from(await llmsText(snapshot, { origin, base })));
  files.set("llms-full.txt", (await snapshot.read(FULL_TEXT)) ?? new Uint8Array());
  const listed = await snapshot.load(`content/${SITE_MAP_FILE}`, parseJson<{ path: string }[]>);
  const short: Files = new Map();
  for (const { path } of listed ?? []) {
    const file = decodePath(twinOf(path).slice(base.length));
    const page =
      !path.includes("?") && isFilePath(file) && (await findStoredPage(snapshot, new URL(`http://site${path}`)));
    if (!page) continue;
    const bytes = Buffer.from(renderMarkdownDocument(page));
    files.set(file, bytes);
    for (const twin of shortTwinsOf(path).filter((address) => address.startsWith(base))) {
      const name = decodePath(twin.slice(base.length));
      // As on a server, `/a.md` stands for `/a.html` before `/a/`.
      if (!short.has(name) || !path.endsWith("/")) short.set(name, bytes);
    }
  }
  return snapshot.meta.pageCount > MAX_PAGES_WITH_SHORT_TWINS ? files : new Map([...short, ...files]);
}

/** Those of the discovery documents that a static host can stand behind. */
export async function discoveryFiles(plan: Plan, snapshot: Snapshot, has: (file: string) => boolean): Promise<Files> {
  const files: Files = new Map();
  const site = { plan, snapshot, origin: siteOrigin(plan.config) ?? "" };
  const hasCatalog = has(DOCUMENTS.catalog) || has(DOCUMENTS.olderCatalog);
  for (const kind of documentsOf(plan))
    if (!hasCatalog || !/catalog/i.test(kind))
      files.set(DOCUMENTS[kind], Buffer.from((await DESCRIBE[kind](site)).text));
  if (plan.base === "/" && hasRobotsPolicy(plan.config))
    files.set("robots.txt", Buffer.from(withPolicy(plan.config.robots)));
  return files;
}

/** A route that script draws may be one that no file can have. */
function isFilePath(file: string): boolean {
  return file
    .split("/")
    .every((name) => !/^\.{0,2}$|[\\\0]/.test(name) && Buffer.byteLength(name) <= MAX_FILE_NAME_BYTES);
}

/** The scripts that pages name, in a folder that they no longer live in. */
export function forwards(plan: Plan, former: string): [file: string, bytes: Uint8Array][] {
  return ["bridge.js", "runtime.js", "search.js"]
    .filter((name) => plan.assets.has(name))
    .map((name) => [`${former}/${name}`, Buffer.from(`export * from "../${assetFolderOf(plan.config)}/${name}";`)]);
}
