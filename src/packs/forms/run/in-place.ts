// Where the open page shows a search's hits: in its main content, or in a sidebar or a list that drops down.
import type { PageDocument } from "../../../core/page-document.ts";
import { convert, WHOLE_PAGE } from "../../../dom/convert.ts";
import { childrenOf, isTag, matches } from "../../../dom/forms/elements.ts";
import { type LiveForm, liveMarkup } from "../../../dom/forms/read.ts";
import { isDrawn } from "../../../dom/forms/visibility.ts";
import { dispatch, focus } from "../../../dom/press.ts";
import { mainPart } from "../../../dom/shown-text.ts";
import { queryBoxOf } from "../../../text/forms/judge.ts";
import { lineage } from "../../../text/forms/markup.ts";
import { readLiveDom } from "../../../text/live-dom/read.ts";
import { type Context, readDrawn } from "./results.ts";

const NO_HITS = "select,textarea,script,style";

/** Where each form's hits came up before. The same question again changes nothing. */
const places = new WeakMap<Element, { parts: Set<Element>; isMain: boolean }>();

/** The words that each element shows. Without digits, so that a clock is no change. */
function wordsShown(element: Element = document.body, found = new Map<Element, string>()): Map<Element, string> {
  const children = matches(element, NO_HITS) ? [] : childrenOf(element);
  const words = children.flatMap((child) => (typeof child === "string" ? (child.match(/\p{L}+/gu) ?? []) : []));
  if (words.length > 0 && isDrawn(element)) found.set(element, words.join(" "));
  for (const child of children) if (typeof child !== "string") wordsShown(child, found);
  return found;
}

/** A live search may start only once its box has the focus, and listen for keys alone. */
export function wakeQueryBox({ fields }: LiveForm): void {
  const box = queryBoxOf(fields)?.control;
  if (!isTag(box, "input")) return;
  focus(box);
  dispatch(box, new KeyboardEvent("keyup", { key: box.value.at(-1), bubbles: true, composed: true }));
}

/** Call it before the form is filled. `read` gives no text while the page has shown no hits. */
export async function watchHits(form: LiveForm, context: Context, listed: string | undefined) {
  const readMain = () => readDrawn(document, context, listed);
  const first = await readMain();
  // A filter that leaves the list as it is has found all of it.
  if (listed || form.purpose !== "search") return { read: readMain, before: first.markdown };
  const earlier = wordsShown();
  const anchors = [mainPart(), ...form.fields.map(({ control }) => control)];
  const frame = new Set(anchors.flatMap((anchor) => lineage(liveMarkup, anchor)));
  /** The largest part of the page around `element` that holds neither the search's fields nor the main content. */
  const partOf = (element: Element) => lineage(liveMarkup, element).findLast((at) => !frame.has(at));

  function changedParts(): Element[] {
    const now = wordsShown();
    const changed = [...now.keys(), ...earlier.keys()].filter(
      (at) => at.isConnected && now.get(at) !== earlier.get(at),
    );
    return changed.flatMap((element) => partOf(element) ?? []);
  }

  const place = places.get(form.element) ?? { parts: new Set(), isMain: false };
  places.set(form.element, place);

  async function read(): Promise<PageDocument> {
    const main = await readMain();
    place.isMain ||= main.markdown !== first.markdown;
    place.parts = new Set([...place.parts, ...changedParts()].filter((part) => part.isConnected));
    const beside = [...place.parts].filter((part) => !place.isMain || !lineage(liveMarkup, part).includes(mainPart()));
    const url = new URL(location.href);
    const pages = await Promise.all(beside.map((part) => convert(readLiveDom(part), url, context, WHOLE_PAGE)));
    const texts = [...pages, ...(place.isMain ? [main] : [])].map(({ markdown }) => markdown);
    return { ...main, nextPage: place.isMain ? main.nextPage : undefined, markdown: texts.join("\n\n").trim() };
  }
  return { read, before: (await read()).markdown };
}
