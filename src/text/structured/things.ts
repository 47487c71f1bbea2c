import { isObject, type JsonObject } from "../../core/json.ts";
import { shorten } from "../../core/shorten.ts";
import { wordSet } from "../tree.ts";
import { linkOf, withoutHtml } from "./values.ts";

const MAX_DEPTH = 24;
const MAX_NAME_CHARS = 200;
export const MAX_DESCRIPTION_CHARS = 500;
/** What stands under these is about someone else, or written by visitors. */
const ASIDES = wordSet(`review reviews comment itemReviewed mentions citation brand manufacturer hiringOrganization
  alumniOf memberOf sponsor funder knows isRelatedTo isSimilarTo isAccessoryOrSparePartFor isConsumableFor addOn
  isBasedOn suggestedAnswer hasVariant`);
const ASIDE_TYPES = wordSet("Review Comment UserComments");

/** A schema.org item from JSON-LD or microdata, where any property may be a list, a reference or a value object. */
export class Thing {
  readonly types: string[];
  readonly #data: JsonObject;
  readonly #byId: Map<unknown, JsonObject>;
  readonly page: URL;

  constructor(data: JsonObject, byId: Map<unknown, JsonObject>, page: URL) {
    this.#data = data;
    this.#byId = byId;
    this.page = page;
    this.types = this.strings("@type").map(lastWord);
  }

  #values(property: string): unknown[] {
    return [this.#data[property] ?? this.#byId.get(this.#data["@id"])?.[property] ?? []].flat();
  }

  strings(property: string): string[] {
    return this.#values(property)
      .map((value) => (isObject(value) ? value["@value"] : value))
      .flatMap((value) => (typeof value === "string" || typeof value === "number" ? `${value}`.trim() || [] : []));
  }

  /** schema.org's False, which sites write as a boolean, a word or an address. */
  isFalse(property: string): boolean {
    return this.#values(property).includes(false) || this.strings(property).some((text) => /\bfalse$/i.test(text));
  }

  has(property: string): boolean {
    return this.#values(property).some((value) => value !== "");
  }

  text(property: string, limit = MAX_NAME_CHARS): string | undefined {
    return shorten(withoutHtml(this.strings(property)[0] ?? ""), limit) || undefined;
  }

  link(property: string): string | undefined {
    return linkOf(this.strings(property)[0] ?? this.things(property)[0]?.strings("url")[0], this.page);
  }

  things(property: string): Thing[] {
    return this.#values(property)
      .filter(isObject)
      .filter((value) => !("@value" in value))
      .map((value) => new Thing(value, this.#byId, this.page));
  }

  is(type: RegExp): boolean {
    return this.types.some((name) => type.test(name));
  }
}

/** `https://schema.org/InStock` and `schema:InStock` are `InStock`. */
export const lastWord = (term: string): string => term.split(/[/:#]/).findLast(Boolean) ?? term;

export interface PlacedThing {
  thing: Thing;
  /** The property that holds it. Absent at the top of a page's data. */
  role?: string;
  parent?: Thing;
}

/** Every item of a page in which the site speaks for itself. */
export function thingsOf(roots: unknown[], page: URL): PlacedThing[] {
  const byId = new Map<unknown, JsonObject>();
  const asides = new Set<unknown>();
  const placed: { data: JsonObject; role?: string; parent?: JsonObject }[] = [];
  const visit = (data: unknown, depth: number, isAside: boolean, role?: string, parent?: JsonObject) => {
    if (depth > MAX_DEPTH) return;
    if (Array.isArray(data)) for (const item of data) visit(item, depth + 1, isAside, role, parent);
    if (!isObject(data)) return;
    const id = data["@id"];
    if (typeof id === "string") {
      byId.set(id, Object.assign(byId.get(id) ?? Object.create(null), data));
      if (isAside) asides.add(id);
    }
    const types = [data["@type"]].flat().filter((type) => typeof type === "string");
    const holdsAsides = isAside || types.some((type) => ASIDE_TYPES.has(lastWord(type)));
    if (!holdsAsides) placed.push({ data, role, parent });
    for (const [property, value] of Object.entries(data)) {
      if (property === "@graph") visit(value, depth + 1, holdsAsides);
      else visit(value, depth + 1, holdsAsides || ASIDES.has(property), property, data);
    }
  };
  visit(roots, 0, false);
  // A flat `@graph` lists a reviewer at the top, and says only by reference what they are.
  const hasOwnRole = new Set(placed.filter(({ role }) => role).map(({ data }) => data["@id"]));
  return placed
    .filter(({ data, role }) => role || !asides.has(data["@id"]) || hasOwnRole.has(data["@id"]))
    .map(({ data, role, parent }) => ({
      thing: new Thing(data, byId, page),
      role,
      parent: parent && new Thing(parent, byId, page),
    }));
}
