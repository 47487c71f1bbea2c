// A rule that cannot mean what was typed matches nothing, and so hides nothing.

type Slips = [sign: RegExp, advice: string][];

/** Signs in the part of a pattern before its query. An escape such as %20 gives any of these characters literally. */
const PATTERN_SLIPS: Slips = [
  [/[\s,;|]!?[/*]\S|[,|]\s+!?[/*]/, 'holds several patterns. Give each its own quotes, as in ["/staff", "/members"]'],
  [
    /\s(\/|\$?$)|[/*]\s|\p{Cc}|[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/u,
    "holds a stray space or an invisible character. Remove it",
  ],
  [/[,"]$/, "ends in a comma or a quote. Remove it"],
  [/[#;]/, 'holds "#" or ";", and what follows those is no part of a path. Remove it'],
  [/\/\/|\\|\/\.\.?(\/|$)/, 'holds "//", a backslash or a dot segment. Write the plain path, as in "/staff/pay"'],
  [
    /[|^{}]|\(\.[*+]\)|\.\+$|\[[^\]]*\]|\/:[a-z]/i,
    'is written as a route or a regular expression. Only "*" and a final "$" are special, as in "/users/*/pay"',
  ],
];

/** Why a path pattern cannot be meant. */
export function slipInPattern(pattern: string): string | undefined {
  const [path = "", ...query] = pattern.split("?");
  // A query may hold anything but white space at its end, a fragment, or a further pattern.
  const checked = /\s$|#|[\s,]\s+!?\//.test(query.join("?")) ? pattern : path;
  return PATTERN_SLIPS.find(([sign]) => sign.test(checked))?.[1];
}

/** What jQuery and css-select add to CSS. */
const EXTRA_PSEUDO_CLASS =
  /:(i?contains|matches|parent|header|button|input|text|checkbox|file|password|radio|reset|image|submit|selected)(?![\w-])/i;
const NAME = String.raw`(?!-?\d)[-\w\P{ASCII}]+`;
const ATTRIBUTE = RegExp(String.raw`\[\s*${NAME}\s*([~|^$*]?=\s*(""|${NAME})(\s*i)?\s*)?\]`, "giu");

/** Signs in a selector whose strings are emptied and whose sound attribute tests are taken out. */
const SELECTOR_SLIPS: Slips = [
  [EXTRA_PSEUDO_CLASS, "uses a pseudo-class of jQuery's, which browsers refuse. Go by an id, a class or an attribute"],
  [/\[/, 'has an attribute test that browsers refuse. Write it like [href="/a"], or :not([href="/a"])'],
  [/[#.]-?\d/, 'has a name that starts with a digit, which browsers refuse. Write it like [id="7"]'],
  [/<|^[>+~]|[>+~]\s*([,)>+~]|$)/, "has a combinator that browsers refuse. Put a selector on both sides of >, + or ~"],
];

/** Why a browser would refuse a selector that css-select takes. */
export function slipInSelector(selector: string): string | undefined {
  const bare = selector
    .replace(/\\([\da-f]{1,6}\s?|.)/gis, "x")
    .replace(/"[^"]*"|'[^']*'/g, '""')
    .replace(ATTRIBUTE, "x");
  return SELECTOR_SLIPS.find(([sign]) => sign.test(bare))?.[1];
}
