import { shortHash } from "../../core/hash.ts";
import { MAX_SHOWN_URL } from "./store/summary.ts";

const LAZY_SOURCES = ["data-src", "data-lazy-src", "data-original", "data-lazy"];
const LAZY_SETS = ["data-srcset", "data-lazy-srcset"];
/** A candidate of a `srcset`. Its address may hold commas, but ends in none. */
const CANDIDATE = /([^\s,](?:\S*[^\s,])?)(?:,+\s|[^,]*)/g;

function imagesIn(root: ParentNode): HTMLImageElement[] {
  return [...root.querySelectorAll("*")].flatMap((element) =>
    element instanceof HTMLImageElement ? element : element.shadowRoot ? imagesIn(element.shadowRoot) : [],
  );
}

function addressesIn(elements: Element[], attributes: string[]): string[] {
  return elements.flatMap((element) =>
    attributes.flatMap((name) => {
      const value = element.getAttribute(name)?.trim();
      if (!value) return [];
      return name.endsWith("srcset") ? Array.from(value.matchAll(CANDIDATE), ([, address = ""]) => address) : value;
    }),
  );
}

const lazyAddresses = (elements: Element[]) => addressesIn(elements, [...LAZY_SOURCES, ...LAZY_SETS]);

/** Every file that the element may show, beginning with the one it shows or, once scrolled to, will. */
function variantsOf(image: HTMLImageElement): URL[] {
  const sources = [...(image.closest("picture")?.querySelectorAll("source") ?? [])];
  const elements = [...sources.filter(({ media }) => matchMedia(media).matches), image];
  const { currentSrc, src } = image;
  // A `src` may be a placeholder. A choice from a `srcset` shows that the lazy loader has run.
  const chosen = currentSrc !== src && !currentSrc.startsWith("data:") && currentSrc;
  const others = addressesIn([...elements, ...sources], ["srcset", "src", ...LAZY_SETS]);
  return [chosen, ...lazyAddresses(elements), currentSrc, ...others].flatMap((address) => {
    if (!address || !URL.canParse(address, image.baseURI)) return [];
    const url = new URL(address, image.baseURI);
    url.hash = "";
    return /^(https?|data|blob):$/.test(url.protocol) ? url : [];
  });
}

/** Fetching one again would count a second visit. It is one CSS pixel in size, or hidden and not a picture at all. */
function isTracker(image: HTMLImageElement): boolean {
  if (image.src.startsWith("data:") || lazyAddresses([image]).length > 0) return false;
  if (["width", "height"].every((side) => /^[01](px)?$/.test(image.getAttribute(side) ?? ""))) return true;
  if (image.naturalWidth > 0) return Math.max(image.naturalWidth, image.width, image.height) <= 1;
  return image.complete && !!image.currentSrc && image.getClientRects().length === 0;
}

/** For each image of the page, in order, the files it may show. */
export const pageImages = (): URL[][] =>
  imagesIn(document)
    .filter((image) => !isTracker(image))
    .map(variantsOf);

/** How results name an image, and how an agent names it back: its address, shortened if it is long. */
export function srcOf({ href, protocol }: URL): string {
  return href.length > (protocol === "data:" ? 100 : MAX_SHOWN_URL) ? `${href.slice(0, 80)}…${shortHash(href)}` : href;
}
