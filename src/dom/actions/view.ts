// The screen as compact text, with each control's id in place.
import { hash32 } from "../../core/hash.ts";
import { CURSOR_CHARS, jsonLength, pageText } from "../../core/paging.ts";
import { fold } from "../../core/phrases.ts";
import { shorten } from "../../core/shorten.ts";
import { secretOf } from "../../text/forms/form.ts";
import { documentOf, isTag } from "../forms/elements.ts";
import { liveMarkup } from "../forms/read.ts";
import { asText, readValue } from "../forms/values.ts";
import { type Line, linesOf } from "../tree/lines.ts";
import { isTicked, nameOf, statesOf } from "../tree/names.ts";
import { isPart, type Part, tidy } from "../tree/part.ts";
import { flatMapInSlices } from "../tree/slices.ts";
import { addressOf } from "./controls.ts";
import { idOf, type Offer } from "./offer.ts";

/** Stands for an id until it is known which lines are shown. The page's own text never has these characters. */
const ID_SLOT = "\ue000\ue001\ue001\ue001\ue001";
const FIRST_ROWS = 12;
const MAX_CHROME_CHARS = 240;
const MAX_LISTED_CHOICES = 40;
/** Room for ids and marks that are longer than their slots. */
const SLACK_CHARS = 200;
const FILE = /\.(?!html?$|php$|aspx?$|jsp$)[a-z][a-z\d]{1,4}$/i;

export interface ViewLine {
  /** With a slot for each of its controls. */
  text: string;
  controls: Part[];
  line: Line;
}

export const plainOf = ({ text }: Pick<ViewLine, "text">): string => text.replace(/[\ue000\ue001]/g, "");
export const hashOf = (line: ViewLine): number =>
  hash32(line.text.startsWith("# ") ? plainOf(line) : `${line.line.section} ${plainOf(line)}`);
export const isFileLink = (url: URL | undefined): url is URL => !!url && FILE.test(url.pathname);

export const isSecret = ({ element }: Part): boolean => !!secretOf(liveMarkup, documentOf(element).body, element);

/** As the visitor reads it. */
export function valueIn({ element, field, use }: Part, label = ""): string {
  if (use === "tick") return asText(isTicked({ element, use }) === true);
  if (isTag(element, "select")) return [...element.selectedOptions].map((option) => option.label.trim()).join(", ");
  if (isTag(element, "input") && element.type === "file")
    return [...(element.files ?? [])].map(({ name }) => name).join(", ");
  return asText(readValue({ type: "text", ...field, key: "", label, control: element, required: false }));
}

function fieldText(part: Part, offer: Offer, query: string): string {
  const { element, field } = part;
  const label = nameOf(part);
  if (isSecret(part) || !offer.isOffered(part)) return label;
  const value = valueIn(part, label).replace(/[\ue000\ue001]/g, "");
  const isAsked = query !== "" && fold(label).includes(query) && isTag(element, "select");
  const choices = isAsked ? [...element.options].slice(0, MAX_LISTED_CHOICES).map((option) => option.label.trim()) : [];
  const isPublic = (text: string) => offer.sight?.holds(text) ?? true;
  const kind =
    field?.type === "select" || field?.widget === "menu"
      ? " ▾"
      : /^(date|time|file|month)/.test(field?.type ?? "")
        ? ` ${field?.type}`
        : "";
  return `${label}: "${isPublic(value) ? value : "…"}"${kind}${choices
    .filter(isPublic)
    .map((choice) => ` ${choice};`)
    .join("")}`;
}

function textOfLine(line: Line, offer: Offer, query: string): ViewLine {
  const controls: Part[] = [];
  function tokenOf(part: Part): string {
    const [name, ticked] = [nameOf(part), part.use === "tick" && isTicked(part)];
    if (offer.sight?.holds(name) === false || (!name && part.use !== "field")) return "";
    const states = statesOf(part).filter((state) => state !== name.toLowerCase());
    const url = part.use === "link" ? addressOf(part.element) : undefined;
    // With a query, it may hold a key to the account.
    const file =
      isFileLink(url) && !url.search && offer.isOffered(part)
        ? `(${url.origin === location.origin ? url.pathname : url.href})`
        : "";
    // A link is named by its words alone, which halves the cost of a list.
    if (part.use !== "link") controls.push(part);
    const mark = part.use === "tick" ? `${ticked === "mixed" ? "▣" : asText(!!ticked)} ` : "";
    const body = part.use === "field" ? fieldText(part, offer, query) : mark + name;
    return `[${part.use === "link" ? "" : ID_SLOT}${body}${states.length > 0 ? ` (${states.join(", ")})` : ""}]${file}`;
  }
  const pieces = line.pieces.map((piece) =>
    isPart(piece) ? tokenOf(piece) : piece.replace(/[\u200b\ue000-\uf8ff]/g, ""),
  );
  // A field's value keeps its spacing, since it may be edited.
  const kept = pieces.map((piece, i) => (isPart(line.pieces[i] ?? "") ? piece.replaceAll(" ", "\ue002") : piece));
  const text = kept
    .join("")
    .replace(/~~\s*~~/g, "")
    .replace(/[^\S\n]+/g, " ")
    .replace(/( \|)+ ?$/, "")
    .trim()
    .replace(/^(\| ){2,}/, "")
    .replaceAll("\ue002", " ");
  return { text, controls, line };
}

export async function viewLines(offer: Offer, query = ""): Promise<ViewLine[]> {
  const lines = await flatMapInSlices(await linesOf(offer), (line) => [textOfLine(line, offer, fold(query))]);
  return lines.filter(({ text }) => /[^\s|:]/.test(text));
}

/** The site's chrome becomes one line, at the end. */
export function withChromeFolded(lines: ViewLine[]): ViewLine[] {
  const [first] = lines.filter(({ line }) => line.isChrome);
  const own = lines.filter(({ line }) => !line.isChrome);
  if (!first || own.length === 0) return lines;
  const labels = lines.flatMap(({ line }) => (line.isChrome ? line.pieces.filter(isPart).map(nameOf) : []));
  const shown = lines
    .filter(({ line }) => line.isChrome)
    .map(plainOf)
    .join();
  const text = shorten(
    [...new Set(labels)].filter((label) => label && shown.includes(label)).join(" · "),
    MAX_CHROME_CHARS,
  );
  return text ? [...own, { text: `Site: ${tidy(text)}`, controls: [], line: first.line }] : own;
}

/** Where all does not fit, the later rows of each long list go last, so that the rest of the screen is seen too. */
function withListsShortened(lines: ViewLine[], room: number): { lines: ViewLine[]; room: number } {
  const sizeOf = (some: ViewLine[]) => jsonLength(some.map(({ text }) => text).join("\n")) + SLACK_CHARS;
  const counts = new Map<Part | undefined, number>();
  const isLate = lines.map(
    ({ line: { list } }) => !!list && (counts.set(list, (counts.get(list) ?? 0) + 1).get(list) ?? 0) > FIRST_ROWS,
  );
  if (sizeOf(lines) <= room || !isLate.some((late, i) => late && isLate[i + 1] === false)) return { lines, room };
  const more = (line: ViewLine): ViewLine => ({
    ...line,
    controls: [],
    text: `… ${(counts.get(line.line.list) ?? 0) - FIRST_ROWS} more rows: give a query or the cursor`,
  });
  const first = lines.flatMap((line, i) => (isLate[i] ? (isLate[i - 1] ? [] : more(line)) : line));
  return {
    lines: [...first, ...lines.filter((_, i) => isLate[i])],
    room: Math.min(room, sizeOf(first) + CURSOR_CHARS),
  };
}

/** The lines that `isWanted`, each under its heading and column names. */
export function withSurroundings(lines: ViewLine[], isWanted: (line: ViewLine, at: number) => boolean): ViewLine[] {
  const wanted = new Set(lines.filter(isWanted).flatMap(({ line }) => [line, ...line.over]));
  return lines.filter(({ line }) => wanted.has(line));
}

/** The lines that `hashes` do not account for, each as often as it is new. */
export function linesBeyond(lines: ViewLine[], hashes: number[]): ViewLine[] {
  const counts = new Map<number, number>();
  for (const hash of hashes) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  return lines.filter((line) => {
    const left = counts.get(hashOf(line)) ?? 0;
    counts.set(hashOf(line), left - 1);
    return left <= 0;
  });
}

/** One part of the lines. Only its controls get ids. */
export function viewOf(all: ViewLine[], { isOffered }: Offer, most: number, cursor?: string) {
  const { lines, room: firstRoom } = withListsShortened(all, most);
  const room = cursor ? most : firstRoom;
  const whole = lines.map(({ text }) => text).join("\n");
  const { text, nextCursor } = pageText(whole, cursor, room - SLACK_CHARS);
  const controls = lines.flatMap((line) => line.controls);
  let at = whole.slice(0, Number.parseInt(cursor ?? "0", 10)).split("\ue000").length - 1;
  const view = text.replaceAll("\ue001", "").replaceAll("\ue000", () => {
    const control = controls[at++];
    if (!control || control.isDisabled) return "";
    return isOffered(control) && !(control.use === "field" && isSecret(control))
      ? `${idOf(control)} `
      : "visitor only: ";
  });
  return { view: view.trimEnd(), nextCursor };
}
