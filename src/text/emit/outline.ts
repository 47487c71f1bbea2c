import type { Element } from "domhandler";
import type { Section } from "../../core/page-document.ts";
import { closest, isBareAnchor, isBlock, parentOf } from "../tree.ts";

/** A section whose end is not known until the site's template is taken out. */
export interface SectionStart extends Omit<Section, "end"> {
  /** An entry also ends with the list or the box that holds it: at this offset, in this block. */
  limit?: { offset: number; block: number };
}

interface Target {
  id: string;
  element: Element;
  /** How much text came before it. */
  position: number;
  section: Draft | undefined;
  isOpen: boolean;
}

interface Draft extends SectionStart {
  titleEnd: number;
}

const GENERATED_ID = /^(?:id[mp]?|index|ftn|fn|fnref|note|cite|_?toc|ole_link|_goback|radix|mw)?[-_:.]*\d*$|^[:«_]r/i;
const LAYOUT_ID = /^(?:page|main|primary|root|app|__\w+|top|(?:\w+[_-])?(?:content|wrapper|container|header|body))$/i;
/** A label or a date may stand between the start of a `<section>` and its heading. */
const MAX_LEAD_IN = 80;
const MAX_TITLE = 300;
const MAX_SLUG = 60;

/** What speaks for an id as a section's anchor. The highest sum wins, and of equals the later. */
const RANK = {
  /** A person or a title made it, so it is likely to last. This outweighs all that follows. */
  meaningful: 8,
  onTitle: 4,
  onSection: 3,
  /** On an anchor, or on an element that ended before the title. */
  onMarker: 2,
  onWrapper: 1,
  /** An entry that opens with an anchor is not named by the later ones in its paragraph. */
  laterInEntry: -6,
  /** Among ids inside the title, the first wins a tie. */
  firstInTitle: 0.5,
};

/** Collects the page's sections, and decides which of the page's ids leads to which. */
export class Outline {
  /** Characters of text read so far. */
  position = 0;
  readonly #sections: Draft[] = [];
  readonly #targets: Target[] = [];
  readonly #ids = new Set<string>();
  /** Targets before this index can no longer lead to a new section. */
  #settled = 0;
  #namedAnchor: Target | undefined;
  readonly #entriesByHolder = new Map<Element, SectionStart>();

  /** Notes an id. A browser goes to the first element that has it, so later ones do not count. */
  note(id: string | undefined, element: Element, startsBlock: boolean): { isOpen: boolean } | undefined {
    if (!id || this.#ids.has(id)) return undefined;
    this.#ids.add(id);
    const section = this.#sections.at(-1);
    const target = { id, element, position: this.position, section, isOpen: true };
    this.#targets.push(target);
    const isNamedAnchor = isBareAnchor(element) && !GENERATED_ID.test(id);
    if (isNamedAnchor && startsBlock && section?.titleEnd !== this.position && !LAYOUT_ID.test(id))
      this.#namedAnchor ??= target;
    return target;
  }

  isNew(id: string | undefined): boolean {
    return !!id && !this.#ids.has(id);
  }

  /** The named anchor at which the block now ending began, if any. Asking settles the matter. */
  takeNamedAnchor(): Element | undefined {
    const anchor = this.#namedAnchor?.element;
    this.#namedAnchor = undefined;
    return anchor;
  }

  /** Ends `entry`, which starts at `element`, no later than the container around that element. */
  confine(entry: SectionStart, element: Element): void {
    const holder = closest(parentOf(element), (outer) => isBlock(outer) && outer.name !== "p");
    if (holder) this.#entriesByHolder.set(holder, entry);
  }

  leave(element: Element, offset: number, block: number): void {
    const entry = this.#entriesByHolder.get(element);
    if (entry) entry.limit = { offset, block };
  }

  /** Starts a section at the block that has just been read, whose text began at `from`. */
  open(title: string, level: number, from: number, element: Element): SectionStart {
    const section = { anchor: "", title: title.slice(0, MAX_TITLE), level, start: 0, titleEnd: this.position };
    const own = this.#targets
      .slice(this.#settled)
      .filter(
        ({ position, isOpen, element }) =>
          position >= from || (isOpen && isSection(element) && from - position < MAX_LEAD_IN),
      );

    for (const target of own) target.section = section;
    const placeRank = ({ element: holder, isOpen }: Target) => {
      if (holder === element) return RANK.onTitle;
      if (isOpen && isSection(holder)) return RANK.onSection;
      return holder.name === "a" || !isOpen ? RANK.onMarker : RANK.onWrapper;
    };
    const rank = (target: Target) =>
      (GENERATED_ID.test(target.id) ? 0 : RANK.meaningful) +
      placeRank(target) +
      (target.position > from && element.name === "a" ? RANK.laterInEntry : 0);
    const usable = own.filter(
      (target) =>
        target.element === element ||
        isSection(target.element) ||
        (target.isOpen ? !LAYOUT_ID.test(target.id) : !isBlock(target.element)),
    );
    section.anchor =
      usable.reduce<Target | undefined>(
        (best, target) =>
          best && rank(best) + (best.position > from ? RANK.firstInTitle : 0) > rank(target) ? best : target,
        undefined,
      )?.id ?? "";
    this.#settled = this.#targets.length;
    this.#namedAnchor = undefined;
    this.#sections.push(section);
    return section;
  }

  finish(): SectionStart[] {
    for (const { id, section } of this.#targets) {
      if (!section || id === section.anchor) continue;
      section.aliases ??= [];
      section.aliases.push(id);
    }
    const uses = new Map<string, number>();
    return this.#sections.map(({ titleEnd: _, ...section }) => {
      const base = section.anchor ? "" : slugOf(section.title);
      while (!section.anchor) {
        const use = (uses.get(base) ?? 0) + 1;
        uses.set(base, use);
        const anchor = use === 1 ? base : `${base}-${use}`;
        if (!this.#ids.has(anchor)) section.anchor = anchor;
        this.#ids.add(anchor);
      }
      return section;
    });
  }
}

const isSection = ({ name, attribs }: Element) => name === "section" || /\bsect/.test(attribs.class ?? "");

function slugOf(title: string): string {
  const words = title
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{M}\p{N}_]+/gu);
  return [...(words?.join("-") ?? "section")].slice(0, MAX_SLUG).join("").replace(/-$/, "");
}

/** An anchor as it follows a title in the Markdown. */
export function anchorMark(anchor: string): string {
  return (
    anchor && ` {#${anchor.replace(/[\s{}<>[\]`*\\|]/g, (mark) => (mark === "*" ? "%2A" : encodeURIComponent(mark)))}}`
  );
}
