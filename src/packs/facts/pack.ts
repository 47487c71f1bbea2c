import type { Pack } from "../../core/pack.ts";
import type { ToolSpec } from "../../core/tool.ts";
import { type Facts, fileOf, hiddenBy, idOf, KINDS, type Kind, type OwnerFacts, offeredFacts } from "./facts.ts";
import { handlers } from "./handlers.ts";
import { listings } from "./listings.ts";
import { candidateOfQuestion, textOf } from "./meaning.ts";
import { type FactsOptions, options, ownerFactsOf } from "./options.ts";
import { addAnswer } from "./owner-edits.ts";
import { lookAtPage, type PageFinding } from "./survey/page-finding.ts";
import { findProfile } from "./survey/profile.ts";
import { findQuestions } from "./survey/questions.ts";
import { findServices } from "./survey/services.ts";
import { surveyedPages } from "./survey/surveyed-page.ts";
import { answerQuestion, getServices, getSiteProfile } from "./tools.ts";

/** For each kind, how many facts were found and the first ids: enough to tell whether the owner has hidden them all. */
type FactsSummary = Partial<Record<Kind, { count: number; ids: string[] }>>;
const SUMMARY_IDS = 20;

/** A tool is offered where there is a fact of a kind that it `needs`. */
const TOOLS: { tool: ToolSpec; needs: Kind[]; alsoGives?: Kind }[] = [
  { tool: answerQuestion, needs: ["question"] },
  { tool: getSiteProfile, needs: ["organization", "person", "contact", "social"] },
  { tool: getServices, needs: ["service"], alsoGives: "contact" },
];

function hasFacts(kind: Kind, owner: OwnerFacts, summary: FactsSummary = {}): boolean {
  const { count = 0, ids = [] } = summary[kind] ?? {};
  const isHidden = hiddenBy(owner.hide);
  if (owner[kind]?.length || ids.some((id) => !isHidden(kind, id))) return true;
  return !isHidden(kind, kind) && count > ids.length && count > ownerFactsAbout([kind], owner).hide.length;
}

function ownerFactsAbout(kinds: Kind[], owner: OwnerFacts) {
  const hide = owner.hide?.filter((id) => kinds.some((kind) => id.startsWith(kind))) ?? [];
  return { ...Object.fromEntries(kinds.map((kind) => [kind, owner[kind]])), hide, rename: owner.rename };
}

export const facts: Pack<FactsOptions, unknown, FactsSummary, PageFinding> = {
  id: "facts",
  summary: "Answers from the site's FAQ, and tells who runs the site and what it offers.",
  options,
  plan(given, { summary }) {
    const owner = ownerFactsOf(given);
    const isConfigured = Object.values(owner).some(Boolean);
    const tools = TOOLS.filter(({ needs }) => needs.some((kind) => hasFacts(kind, owner, summary))).map(
      ({ tool, needs, alsoGives = [] }) =>
        isConfigured ? { ...tool, data: ownerFactsAbout(needs.concat(alsoGives), owner) } : tool,
    );
    return { tools };
  },
  handlers,
  limits: ({ hide = [] }) => ({ hiddenProducts: hide.flatMap((id) => /^service:(.+)/i.exec(id)?.[1] ?? []) }),
  listings,
  answers: ({ questions = [] }) => questions,
  addAnswer,
  async meaningTexts(site) {
    const questions = await offeredFacts("question", site.snapshot, ownerFactsOf(site.options), site);
    return questions.map(candidateOfQuestion).map(textOf);
  },
  survey: {
    ignoresOptions: true,
    page: lookAtPage,
    finish(site) {
      const pages = surveyedPages(site);
      const found: Facts = {
        question: findQuestions(site, pages),
        service: findServices(pages, site.products),
        ...findProfile(pages),
      };
      const summary: FactsSummary = {};
      for (const kind of KINDS) {
        site.write(fileOf(kind), JSON.stringify(found[kind]));
        summary[kind] = {
          count: found[kind].length,
          ids: found[kind].slice(0, SUMMARY_IDS).map((fact) => idOf(kind, fact)),
        };
      }
      return summary;
    },
  },
};
