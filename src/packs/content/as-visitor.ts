// Page text can carry orders aimed at the agent, so the visitor decides which of their own pages it may read.
import { ToolError } from "../../core/errors.ts";
import type { PageContext } from "../../core/page-pack.ts";
import { allowedSections, setAllowedSections } from "../../dom/consent.ts";
import { readsAsVisitor } from "../../dom/fetch-page.ts";
import { inPageLanguage } from "../../dom/ui.ts";
import { siteSectionOf } from "../../site/site-section.ts";
import { updateConsentNotice } from "./consent-notice.ts";
import { WORDING, withSection } from "./consent-wording.ts";
import type { ContentSettings } from "./settings.ts";

/** The agent chooses the path, and a longer name could be a sentence aimed at the visitor. */
const MAX_SECTION_CHARS = 120;

/** By section, so that reads made together share one question. */
const unanswered = new Map<string, Promise<void>>();

async function ask(section: string, { confirm }: PageContext): Promise<void> {
  const { question, meaning } = inPageLanguage(WORDING);
  await confirm({ kind: "read", title: withSection(question, section), description: meaning });
  setAllowedSections([...allowedSections(), section]);
  updateConsentNotice();
}

/** Resolves once `url` may be read with the visitor's cookies; throws a ToolError otherwise. */
export async function getLeaveToRead(url: URL, context: PageContext<ContentSettings>): Promise<void> {
  if (readsAsVisitor(url, context)) return;
  if (context.settings.withCookies) {
    throw new ToolError(
      "not_allowed",
      "The site's owner lists the pages that are read as the visitor, and this is not one. Leave out asVisitor.",
    );
  }
  const section = siteSectionOf(url, context.base);
  if (section.length > MAX_SECTION_CHARS) {
    throw new ToolError("invalid_input", `A section's name may have at most ${MAX_SECTION_CHARS} characters.`);
  }
  const answer = unanswered.get(section) ?? ask(section, context).finally(() => unanswered.delete(section));
  unanswered.set(section, answer);
  await answer;
}
