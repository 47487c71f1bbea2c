import type { Document } from "domhandler";
import { ToolError } from "../core/errors.ts";
import { GENERATED_HEADER } from "../core/manifest.ts";
import type { PageDocument } from "../core/page-document.ts";
import { shorten } from "../core/shorten.ts";
import { parseJson, TEMPLATE_FILE } from "../core/snapshot.ts";
import type { CallContext } from "../core/tool.ts";
import { nextPageOf } from "../site/next-page.ts";
import { pageNotFound } from "../site/not-found.ts";
import { markdownDocument, textDocument } from "../site/text-document.ts";
import { isText, mediaTypeOf, readText } from "../site/text-files.ts";
import { convertPage } from "../text/page.ts";
import type { Template } from "../text/template.ts";
import type { Fetched } from "./fetch-page.ts";
import { noteFace } from "./look/account.ts";

const MAX_TYPE_CHARS = 80;

export const WHOLE_PAGE = Symbol();
type Part = string | typeof WHOLE_PAGE;

/** Reading works before the site is indexed, only with no template. */
export const snapshotIfReady = (context: CallContext) => context.snapshot().catch(() => undefined);

/** `part` is a selector that overrides the one of the main content, or WHOLE_PAGE. */
export async function convert(root: Document, url: URL, context: CallContext, part?: Part): Promise<PageDocument> {
  const snapshot = await snapshotIfReady(context);
  const template = await snapshot?.load(TEMPLATE_FILE, parseJson<Template>).catch(() => undefined);
  const selectors = { ...snapshot?.meta.selectors, ...(part && part !== WHOLE_PAGE && { main: part }) };
  const page = convertPage(root, url, { template, selectors, wholePage: part === WHOLE_PAGE });
  const nextPage = nextPageOf(root, url);
  return nextPage ? { ...page, nextPage } : page;
}

/** The visitor's leave to read their pages covers none that asks for a secret, since those also show secrets. */
export async function refuseSecrets(root: Document): Promise<void> {
  const { holdsSecretField } = await import("../site/secret-fields.ts");
  if (!holdsSecretField(root)) return;
  throw new ToolError(
    "not_allowed",
    "This page has a field for a password, a card or a code, so it is not read as the visitor. " +
      "If it wants a sign-in, ask the visitor to sign in.",
  );
}

export async function documentOf(
  { response, url, byConsent }: Fetched,
  context: CallContext,
  part?: Part,
): Promise<PageDocument> {
  const type = mediaTypeOf(response);
  // Markdown that Toolfront made of a page has lost the fields by which the page would be refused.
  if (byConsent && response.headers.has(GENERATED_HEADER)) throw pageNotFound("Give the page's own address.");
  if (isText(response)) {
    const isMarkdown = type !== "text/plain" || url.pathname.endsWith(".md");
    return (isMarkdown ? markdownDocument : textDocument)(await readText(response), url);
  }
  if (type !== "text/html" && type !== "application/xhtml+xml") {
    await response.body?.cancel();
    const kind = shorten(type, MAX_TYPE_CHARS) || "a file of unknown type";
    throw new ToolError(
      "invalid_input",
      `This is ${kind}, not a page. Only HTML, Markdown and plain text can be read.`,
    );
  }
  const { faceIn, parseAnswer } = await import("./look/stranger.ts");
  const root = await parseAnswer(response);
  if (byConsent) {
    noteFace(faceIn(root));
    await refuseSecrets(root);
  }
  return convert(root, url, context, part);
}
