import { createElement, Fragment, type ReactElement } from "react";
import type { NextTag } from "./names.ts";

/**
 * The tag. Put it in the root layout, or in `_document`. It reads nothing of the request, so static pages stay static.
 *
 * @example
 * <body>{children}<Toolfront /></body>
 */
export function Toolfront({ nonce }: { nonce?: string | null }): ReactElement | null {
  const written = process.env.TOOLFRONT_TAG;
  if (written === undefined) throw new Error("Wrap the config in next.config with withToolfront, from toolfront/next.");
  if (!written) return null;
  const { src, packs, tokens }: NextTag = JSON.parse(written);
  return createElement(
    Fragment,
    null,
    ...tokens.map((content) => createElement("meta", { httpEquiv: "origin-trial", content })),
    // Browsers hide a nonce from scripts, React among them.
    createElement("script", {
      type: "module",
      src,
      "data-packs": packs,
      nonce: nonce ?? undefined,
      suppressHydrationWarning: true,
    }),
  );
}
