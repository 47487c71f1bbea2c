import type { PageDocument } from "../../core/page-document.ts";
import { endsRun, steppedSize } from "../../core/runs.ts";
import type { StoredPassage } from "./format.ts";
import type { PassageShape } from "./page-tokens.ts";
import type { Passage } from "./passages.ts";

/** Characters of text in one file. Past the number of blocks, they grow instead. */
const BLOCK_CHARS = 10_000;
const MAX_BLOCKS = 4500;
const MAX_TITLE_CHARS = 160;

interface Stretch {
  page: PageDocument;
  digest: string;
  from: number;
  to: number;
}

type WriteBlock = (block: number, key: string, make: () => StoredPassage[]) => void;

function clip(text: string): string {
  return text.length > MAX_TITLE_CHARS ? `${text.slice(0, MAX_TITLE_CHARS).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

function stored(page: PageDocument, { section, isTable, text }: Passage): StoredPassage {
  return {
    path: page.path,
    title: clip(page.title),
    date: page.date,
    anchor: section?.anchor,
    section: section && clip(section.title),
    isTable: isTable || undefined,
    text: text || clip(page.description ?? ""),
  };
}

/** Packs consecutive passages into files. A file's passages are cut from their pages only if it is new. */
export class TextBlocks {
  readonly passagesPerBlock: number[] = [];
  readonly #blockChars: number;
  readonly #write: WriteBlock;
  readonly #passagesOf: (page: PageDocument) => Passage[];
  #stretches: Stretch[] = [];
  #chars = 0;

  constructor(siteChars: number, passagesOf: (page: PageDocument) => Passage[], write: WriteBlock) {
    this.#blockChars = steppedSize(BLOCK_CHARS, siteChars / MAX_BLOCKS);
    this.#passagesOf = passagesOf;
    this.#write = write;
  }

  add(page: PageDocument, digest: string, shapes: PassageShape[]): void {
    let pageChars = 0;
    for (const [n, { chars }] of shapes.entries()) {
      const last = this.#stretches.at(-1);
      if (last?.page === page) last.to++;
      else this.#stretches.push({ page, digest, from: n, to: n + 1 });
      pageChars += chars;
      this.#chars += chars;
      if (this.#chars >= this.#blockChars) this.end();
    }
    if (endsRun(page.path, pageChars, this.#blockChars)) this.end();
  }

  end(): void {
    const stretches = this.#stretches;
    if (stretches.length === 0) return;
    const key = stretches.map(({ digest, from, to }) => `${digest} ${from} ${to}`).join();
    this.#write(this.passagesPerBlock.length, key, () =>
      stretches.flatMap(({ page, from, to }) =>
        this.#passagesOf(page)
          .slice(from, to)
          .map((passage) => stored(page, passage)),
      ),
    );
    this.passagesPerBlock.push(stretches.reduce((sum, { from, to }) => sum + to - from, 0));
    [this.#stretches, this.#chars] = [[], 0];
  }
}
