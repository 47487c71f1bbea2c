import { lastWord, type Thing } from "./things.ts";

const USUAL_OPTIONS = ["color", "size", "material", "pattern"];
/** What stands between a product's name and its variant's. */
export const JOINER = /^[\s,:|/–—-]+/;

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** What tells a variant from the others of its group, such as `{ Size: "M" }`. */
export function variantOptionsOf(variant: Thing, group: Thing): Record<string, string> {
  const declared = group.strings("variesBy").map(lastWord);
  const properties = new Map(
    variant.things("additionalProperty").map((property) => [property.text("name")?.toLowerCase(), property]),
  );
  const options = (declared.length > 0 ? declared : USUAL_OPTIONS).flatMap((name) => {
    const value =
      variant.text(name) ?? variant.things(name)[0]?.text("name") ?? properties.get(name.toLowerCase())?.text("value");
    return value ? [[capitalised(name), value]] : [];
  });
  if (options.length > 0) return Object.fromEntries(options);

  const [name = "", groupName = ""] = [variant.text("name"), group.text("name")];
  const own = name.startsWith(groupName) ? name.slice(groupName.length).replace(JOINER, "") : name;
  return own ? { Variant: own } : {};
}
