import { parse } from "content-type";

export interface ContentType {
  /** In lower case, without parameters. Empty where the header names none. */
  type: string;
  charset?: string;
}

/** Of several, browsers take the last, with the charset of an equal one before it (Fetch, "extract a MIME type"). */
export function contentTypeOf(header: string | string[] | null | undefined): ContentType {
  const text = Array.isArray(header) ? header.join(", ") : (header ?? "");
  let found: ContentType = { type: "" };
  for (let start = 0; start < text.length; ) {
    const { type, parameters, index } = parse(text, { comma: true, start });
    start = index + 1;
    if (!type.includes("/") || type === "*/*") continue;
    // Single quotes are no part of the syntax, but sites send them.
    const charset = parameters.charset?.replaceAll("'", "") || (type === found.type ? found.charset : undefined);
    found = { type, charset };
  }
  return found;
}
