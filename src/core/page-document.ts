/** A page as agents read it. */
export interface PageDocument {
  /** Path and query on the site, percent-encoded as in a URL. */
  path: string;
  title: string;
  description?: string;
  image?: string;
  lang?: string;
  /** When it was published, as YYYY-MM-DD. */
  date?: string;
  /** The main content. Links within the site are root-relative, unless it was converted with `absoluteLinks`. */
  markdown: string;
  /** In document order. */
  sections: Section[];
  /** Each JSON-LD script, as one line of JSON. */
  jsonLd: string[];
  /** Where much of its text besides its menus is not in `markdown`: how much, in percent. */
  leftOut?: number;
  /** The words that the page wrote with soft hyphens, as written. `markdown` has them without. */
  hyphenated?: string[];
  /** Path and query of the next page, where this one shows a part of a list. */
  nextPage?: string;
}

/** A part of a page that starts at a heading, a `dt[id]` or a named anchor. */
export interface Section {
  /** Unique in the page: the page's own id where it has one, else made from the title. */
  anchor: string;
  /** Other ids in the page that lead into this section. */
  aliases?: string[];
  title: string;
  /** 1 to 6 for headings; deeper for entries under them. */
  level: number;
  /** Offsets in `markdown`. The range includes subsections. */
  start: number;
  end: number;
}

/** The owner's overrides for finding a page's main content, as CSS selectors. */
export interface ContentSelectors {
  main?: string;
  remove?: string[];
}
