// A request's body as text, read without waiting.
import type { View } from "../views.ts";
import { wrap } from "./wrap.ts";

/** Larger binary bodies are uploads, and hold no field's text. */
const MAX_DECODED_BYTES = 2_000_000;

/** What each blob and request was made of, since reading one back takes time. */
const madeOf = new WeakMap<object, unknown>();

export function rememberBodies(view: View): void {
  const remembering = <Class extends new (...args: never[]) => object>(
    original: Class,
    contentOf: (args: unknown[]) => unknown,
  ) =>
    new Proxy(original, {
      construct(target, args, newTarget) {
        const made = Reflect.construct(target, args, newTarget);
        madeOf.set(made, contentOf(args));
        return made;
      },
    });
  view.Blob = remembering(view.Blob, ([parts]) => parts);
  view.Request = remembering(
    view.Request,
    ([input, init]) => (init as RequestInit | undefined)?.body ?? (typeof input === "object" ? input : ""),
  );
  wrap(
    view.Request.prototype,
    "clone",
    (clone) =>
      function (this: Request) {
        const copy = clone.call(this);
        madeOf.set(copy, this);
        return copy;
      },
  );
}

export function bodyText(body: unknown): string {
  if (typeof body !== "object" || !body) return `${body ?? ""}`;
  if (madeOf.has(body)) return bodyText(madeOf.get(body));
  if (Array.isArray(body)) return body.map(bodyText).join("");
  if ("getAll" in body) {
    return `${new URLSearchParams([...(body as FormData)].map(([name, value]) => [name, bodyText(value)]))}`;
  }
  const bytes = body as ArrayBuffer;
  return bytes.byteLength <= MAX_DECODED_BYTES ? new TextDecoder().decode(bytes) : "";
}
