// Whether the page has Toolfront, and where.
import type { Document } from "domhandler";
import { type Clients, elementsOf } from "./page.ts";

export interface Bridge {
  url: URL;
  /** Holds all of Toolfront's scripts and routes. */
  folder: URL;
  attributes: Record<string, string>;
}

export function findBridge(root: Document, base: string): Bridge | undefined {
  for (const { attribs } of elementsOf(root, "script").reverse()) {
    const url = URL.parse(attribs.src ?? "", base);
    // A tag pasted by hand may have no attributes, and the folder may have another name.
    const isOurs = url && ("data-packs" in attribs || /\/\.?webmcp\/[^/]*$/.test(url.pathname));
    if (isOurs && url.pathname.endsWith("/bridge.js")) return { url, folder: new URL(".", url), attributes: attribs };
  }
  return undefined;
}

/** Undefined where no Toolfront server answers, as on a static host. */
export async function serverHealth(clients: Clients, site: URL, bridge?: Bridge) {
  const folder = bridge?.folder.origin === site.origin ? bridge.folder : new URL("/.webmcp/", site);
  const health = await clients.json(new URL("health", folder));
  return typeof health?.indexed === "boolean" ? { folder, enabled: health.enabled === true } : undefined;
}

export type Health = Awaited<ReturnType<typeof serverHealth>>;
