import type { SurveyedSite } from "../../../core/pack.ts";
import type { PageDocument } from "../../../core/page-document.ts";
import { addressOf, isSamePage } from "../../../site/addresses.ts";
import { type PlacedThing, thingsOf } from "../../../text/structured/things.ts";
import type { PageFinding } from "./page-finding.ts";
import { isAboutPage } from "./wording.ts";

export interface SurveyedPage {
  page: PageDocument;
  finding: PageFinding;
  things: PlacedThing[];
  /** The home, about or contact page. */
  isFront: boolean;
  isAbout: boolean;
}

function parseJsonLd(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** The about, contact and home pages come first, so that they are the ones cited for what every page repeats. */
export function surveyedPages({ pages, findings, base }: SurveyedSite<PageFinding>): SurveyedPage[] {
  return pages
    .flatMap((page) => {
      const finding = findings.get(page.path);
      if (!finding) return [];
      const things = thingsOf([...page.jsonLd.map(parseJsonLd), ...finding.items], new URL(finding.origin + page.path));
      const isAbout = isAboutPage(page);
      return { page, finding, things, isAbout, isFront: isAbout || isSamePage(addressOf(page.path), addressOf(base)) };
    })
    .sort((a, b) => Number(b.isAbout) - Number(a.isAbout) || Number(b.isFront) - Number(a.isFront));
}

/** Groups facts by key, in order of first appearance. */
export function groupBy<T>(facts: T[], keyOf: (fact: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const fact of facts) {
    const key = keyOf(fact);
    groups.get(key)?.push(fact) ?? groups.set(key, [fact]);
  }
  return [...groups.values()];
}

const knownFields = (fact: object) => Object.entries(fact).filter(([, value]) => value !== undefined);

/** One fact from several tellings: the fullest, with its gaps filled from the others. */
export function mergeTellings<T extends object>(tellings: [T, ...T[]]): T {
  const fullestLast = tellings.toReversed().sort((a, b) => knownFields(a).length - knownFields(b).length);
  return { ...tellings[0], ...Object.fromEntries(fullestLast.flatMap(knownFields)) };
}
