// Lets a survey redo only what has changed since the last build. The result is the same without it.
import type { PageDocument } from "./page-document.ts";
import { decodePath } from "./paths.ts";

/** What is known of a page without reading its text. */
export interface PageOutline {
  /** Equal for equal pages. */
  digest: string;
  /** Of its Markdown. */
  length: number;
  /** The distinct targets of its links within the site, a line each, with their fragments decoded. */
  links: string;
}

export interface SiteMemory {
  /** False where the build must not ask the site: a few pages were read again, or the rules changed. */
  isAfterCrawl: boolean;
  outlineOf(page: PageDocument): PageOutline;
  /** A value that one build neither gets nor sets is forgotten. */
  get<Value>(key: string): Value | undefined;
  set(key: string, value: unknown): void;
  /** Adds the file that an earlier build wrote under this key, or else what `make` returns. */
  writeOnce(name: string, key: string, make: () => string | Uint8Array): void;
  /** Gives the pack all the files that it had in an earlier build under this key, or else runs `work`. */
  writeAllOnce(key: string, work: () => Promise<void>): Promise<void>;
}

interface Remembering {
  memory?: SiteMemory;
}

export function linksIn(markdown: string): string {
  const targets = new Set<string>();
  for (const link of markdown.split("](/").slice(1)) targets.add(`/${link.slice(0, link.indexOf(")"))}`);
  return [...targets]
    .map((target) => target.replace(/#.*/s, (hash) => decodePath(hash).replaceAll("\n", " ")))
    .join("\n");
}

export function outlineOf({ memory }: Remembering, page: PageDocument): PageOutline {
  return memory?.outlineOf(page) ?? { digest: page.path, length: page.markdown.length, links: linksIn(page.markdown) };
}

/** `work`'s result, which must depend on nothing but the page. */
export function remembered<Value>({ memory }: Remembering, name: string, page: PageDocument, work: () => Value): Value {
  if (!memory) return work();
  const key = `${name} ${memory.outlineOf(page).digest}`;
  const known = memory.get<{ value: Value }>(key);
  if (known) return known.value;
  const value = work();
  memory.set(key, { value });
  return value;
}

/** For work that asks the site: it is done after each crawl, and its result stands until the next. */
export async function oncePerCrawl<Value>(
  { memory }: Remembering,
  key: string,
  work: () => Promise<Value>,
): Promise<Value> {
  const known = memory?.isAfterCrawl ? undefined : memory?.get<{ value: Value }>(key);
  if (known) return known.value;
  const value = await work();
  memory?.set(key, { value });
  return value;
}

/** Writes a file whose bytes follow from `key` alone. */
export function writeOnce(
  site: Remembering & { write(name: string, content: string | Uint8Array): void },
  name: string,
  key: string,
  make: () => string | Uint8Array,
): void {
  if (site.memory) site.memory.writeOnce(name, key, make);
  else site.write(name, make());
}
