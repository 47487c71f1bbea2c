export interface ContentSettings {
  /** Path patterns that are read with the visitor's cookies. */
  withCookies?: string[];
  /** The owner has listed the article pages, so the probe need not guess. */
  articlesListed?: boolean;
  /** The home page's path, where that is not `/`. */
  base?: string;
}
