/** What a platform's class names mark. Each value is a list of patterns that match a whole name. */
interface Vocabulary {
  hidden?: string;
  /** Text for screen readers only. */
  spoken?: string;
  /** Permalinks, edit links and icon fonts, which sit in the middle of the content. */
  control?: string;
  /** The name of a code block's language, which its fence gives already. */
  codeLabel?: string;
  /** Content that one click shows. */
  panel?: string;
  tabPanel?: string;
  /** A box of tabs that are `<label>` elements. */
  tabGroup?: string;
  /** In such a box, the parent of the panels. */
  tabPanels?: string;
  callout?: string;
  /** A line of code that a change adds or removes. */
  added?: string;
  removed?: string;
  /** A line in code that was a diff before it was highlighted, and so has its sign. */
  diffLine?: string;
  /** Two parts of one heading: the site's name, and the line under it. */
  heroName?: string;
  heroText?: string;
  struck?: string;
  diagram?: string;
}

const PLATFORMS: Record<string, Vocabulary> = {
  "Ant Design": { callout: "ant-alert" },
  Asciidoctor: { callout: "admonitionblock" },
  Bootstrap: { hidden: "d-none invisible", tabPanel: "tab-pane", panel: "tab-content", callout: "alert bd-callout" },
  Bulma: { hidden: "is-hidden" },
  Docusaurus: {
    control: "hash-link theme-edit-this-page",
    callout: "theme-admonition",
    added: "code-block-diff-add-line",
    removed: "code-block-diff-remove-line",
  },
  Drupal: { spoken: "element-invisible" },
  "Expressive Code": { added: "ins", removed: "del" },
  Foundation: { spoken: "show-for-sr" },
  GitHub: { callout: "markdown-alert" },
  "highlight.js": { diffLine: "hljs-addition hljs-deletion" },
  Magento: { struck: "old-price" },
  "Material Design": { control: "material-icons\\S* material-symbols\\S*" },
  "Material for MkDocs": { tabGroup: "tabbed-set", tabPanel: "tabbed-block" },
  MathJax: { control: "MathJax_Preview" },
  MediaWiki: { control: "mw-editsection\\S*" },
  Mermaid: { diagram: "mermaid" },
  Nextra: { callout: "nextra-callout" },
  OpenCart: { struck: "price-old" },
  Prism: { diffLine: "inserted deleted" },
  "Pygments, Rouge and Chroma": { diffLine: "gi gd" },
  Shiki: { added: "add", removed: "remove" },
  Sphinx: { control: "headerlink", callout: "admonition", tabGroup: "sd-tab-set", tabPanel: "sd-tab-content" },
  Starlight: { control: "sl-anchor-link", callout: "starlight-aside" },
  Tailwind: { hidden: "hidden invisible", struck: "line-through" },
  VitePress: {
    codeLabel: "lang",
    callout: "custom-block",
    tabGroup: "vp-code-group",
    tabPanels: "blocks",
    heroName: "name",
    heroText: "text",
  },
  WordPress: { spoken: "assistive-text" },
};

/** Matches a class attribute that has any platform's name for `part`, or one of the `common` patterns as a name. */
export function classPattern(part: keyof Vocabulary, ...common: string[]): RegExp {
  const names = Object.values(PLATFORMS).flatMap((vocabulary) => vocabulary[part]?.split(" ") ?? []);
  return RegExp(`(?<!\\S)(?:${[...names, ...common].join("|")})(?!\\S)`, "i");
}

/** The pattern of a name that has one of `words` between its hyphens or underscores. */
export const withWord = (words: string): string => `(?:\\S{0,60}[_-])?(?:${words})(?:[_-]\\S{0,60})?`;
