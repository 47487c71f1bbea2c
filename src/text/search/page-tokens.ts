import type { PageDocument } from "../../core/page-document.ts";
import { decodePath } from "../../core/paths.ts";
import { asideIn, nameIn } from "./heading.ts";
import type { Lexicon } from "./lexicon.ts";
import { NumberList } from "./number-list.ts";
import type { Passage } from "./passages.ts";
import { tokensOf } from "./tokens.ts";

/** A section tends to open by saying what it is about. */
const LEAD_TOKENS = 15;

/** One passage of a page, without its text. */
export interface PassageShape {
  /** Where each field ends among the page's tokens. */
  lead: number;
  text: number;
  heading: number;
  trail: number;
  /** Of its text, in tokens. */
  length: number;
  /** Of its text and heading. */
  chars: number;
  opensSection: boolean;
  isListing: boolean;
  /** The ids that lead to its section. */
  ids: string[];
}

/** All that the index needs of a page but its text. */
export interface PageTokens {
  shapes: PassageShape[];
  tokens: Uint32Array;
}

function slugOf({ path }: PageDocument): string {
  const name = decodePath(path).replace(/(?:\/index)?(?:\.\w+)*\/?$/, "");
  return name.slice(name.search(/[^/=]*$/)).replace(/-/g, " ");
}

export function tokenisePage(page: PageDocument, passages: Passage[], lexicon: Lexicon): PageTokens {
  const stream = new NumberList();
  const emit = (id: number) => stream.push(id);
  const hyphenated = new Map(page.hyphenated?.map((word) => [word.replaceAll("\u00ad", ""), word]));
  const asWritten = (token: string) => token.replace(/[\p{L}\p{M}]+/gu, (word) => hyphenated.get(word) ?? word);
  const append = (text: string) => {
    for (const token of tokensOf(text)) lexicon.read(hyphenated.size > 0 ? asWritten(token) : token, emit);
    return stream.length;
  };
  const shapes = passages.map(({ text, heading, trail, opensSection, isPreview, isListing, section }, n) => {
    const start = stream.length;
    const textEnd = isPreview ? start : append(text);
    return {
      lead: opensSection ? Math.min(textEnd, start + LEAD_TOKENS) : start,
      text: append(asideIn(heading)),
      heading: append(nameIn(heading)),
      // What the page says about itself belongs to its first passage: /pricing/ is found as "pricing".
      trail: append((n > 0 ? trail : [...trail, page.description ?? "", slugOf(page)]).join(" ")),
      length: textEnd - start,
      chars: text.length + heading.length,
      opensSection,
      isListing,
      ids: section ? [section.anchor, ...(section.aliases ?? [])] : [],
    };
  });
  return { shapes, tokens: stream.view().slice() };
}
