import type { Element } from "domhandler";
import { withoutAccountKeys } from "../../core/account-keys.ts";
import { decodePath } from "../../core/paths.ts";
import { isElement, parentOf } from "../tree.ts";

/** Longer addresses carry data rather than name a place, and cost more than they tell. */
const MAX_URL_LENGTH = 2048;
const MAX_PICTURE_NODES = 20;
const MAX_ICON_PIXELS = 32;
const USEFUL_SCHEME = /^(?:https?|ftps?|mailto|tel|sms|geo|ircs?|news|xmpp):$/;
const LAZY_SOURCES = ["data-src", "data-lazy-src", "data-original", "data-lazy", "data-url"];
const SOURCE_SETS = ["data-srcset", "data-lazy-srcset", "srcset"];
const PLACEHOLDER = /^\s*(?:data:|blob:|about:|#|$)|(?:^|\/)(?:spacer|blank|pixel|transparent|placeholder|1x1)\.\w+$/i;

export function parseUrl(address: string | undefined, base: URL): URL | undefined {
  if (address === undefined || address.length > MAX_URL_LENGTH) return undefined;
  try {
    const url = new URL(address, base);
    return USEFUL_SCHEME.test(url.protocol) && url.href.length <= MAX_URL_LENGTH ? url : undefined;
  } catch {
    return undefined;
  }
}

const PLAIN_FRAGMENT = /^[^#]{0,1000}#[\w.:-]{1,200}$/;
const ESCAPED_LETTERS = /(?:%[89a-f][\da-f])+/gi;

/** `/wiki/東京` leads where its escapes do, at a sixth of the tokens. */
function readableLetters(escapes: string): string {
  const letters = decodePath(escapes);
  return /^[\p{L}\p{M}\p{N}]+$/u.test(letters) ? letters : escapes;
}

/** Turns an address in the page into a Markdown link target, or into nothing if it leads nowhere an agent can go. */
export type LinkResolver = (address: string | undefined) => string | undefined;

export function linkResolver(page: URL, base: URL, absolute: boolean): LinkResolver {
  const known = new Map<string | undefined, string | undefined>();
  const origin = `${page.origin}/`;
  const resolve = (address: string | undefined) => {
    const url = parseUrl(address, base);
    const href = url && withoutAccountKeys(url, page.origin);
    // A path that starts with two slashes would name another host.
    const isLocal = !absolute && href?.startsWith(origin) && href[origin.length] !== "/";
    return (isLocal ? href?.slice(origin.length - 1) : href)
      ?.replace(ESCAPED_LETTERS, readableLetters)
      .replace(/[ ()<>\\`|]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  };
  const resolveOnce = (address: string | undefined) => {
    if (!known.has(address)) known.set(address, resolve(address));
    return known.get(address);
  };
  return (address) => {
    // Many links differ only in their fragment, and a plain one needs no parser.
    const fragmentAt = address && PLAIN_FRAGMENT.test(address) ? address.indexOf("#") + 1 : 0;
    if (!address || fragmentAt === 0) return resolveOnce(address);
    const target = resolveOnce(address.slice(0, fragmentAt));
    return target && target + address.slice(fragmentAt);
  };
}

/** The address of the picture that a visitor ends up seeing, once a lazy loader has run. */
export function imageSource(image: Element): string | undefined {
  const isReal = (address: string | undefined) => address !== undefined && !PLACEHOLDER.test(address);
  const direct = [...LAZY_SOURCES, "src"].map((name) => image.attribs[name]).find(isReal);
  if (direct) return direct;
  const picture = parentOf(image);
  const sources = picture?.name === "picture" ? picture.children.slice(0, MAX_PICTURE_NODES).filter(isElement) : [];
  return [image, ...sources]
    .flatMap(({ attribs }) => SOURCE_SETS.map((name) => attribs[name]?.trim().split(/\s/, 1)[0]?.replace(/,$/, "")))
    .find(isReal);
}

/** An icon, an emoji or a tracking pixel: its text says all there is to say. */
export function isIcon({ attribs }: Element): boolean {
  const isSmall = (size: string | undefined) =>
    /^\d+(?:px)?$/.test(size ?? "") && Number.parseInt(size ?? "", 10) <= MAX_ICON_PIXELS;
  const isLazy = LAZY_SOURCES.some((name) => attribs[name]);
  return (
    (!isLazy && (isSmall(attribs.width) || isSmall(attribs.height))) ||
    /^(?:presentation|none)$/.test(attribs.role ?? "") ||
    /^\[.{1,12}\]$/.test(attribs.alt ?? "") ||
    /(?:^|[\s_-])(?:emoji|smiley|icon|avatar)(?:[\s_-]|$)/i.test(attribs.class ?? "")
  );
}
