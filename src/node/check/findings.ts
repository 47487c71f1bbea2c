import { shorten } from "../../core/shorten.ts";
import { CATALOG, type FindingId } from "./catalog.ts";
import { redact } from "./credentials.ts";
import type { CheckReport, Finding, Severity } from "./report.ts";

const MAX_PER_ID = 25;
const MAX_SUBJECT_CHARS = 200;
const MAX_MESSAGE_CHARS = 500;
const ORDER: Severity[] = ["error", "warning", "note"];
const IDS = Object.keys(CATALOG);

/** Collects what the rules find, in an order that does not depend on which answer came first. */
export class Findings {
  readonly #found = new Map<string, Finding>();
  readonly #passed: string[] = [];

  add(id: FindingId, subject: string, message: string, severity = CATALOG[id].severity): void {
    const finding = {
      id,
      severity,
      subject: shorten(redact(subject), MAX_SUBJECT_CHARS),
      message: shorten(redact(message), MAX_MESSAGE_CHARS),
      fix: CATALOG[id].fix,
    };
    this.#found.set(JSON.stringify(finding), finding);
  }

  pass(text: string): void {
    this.#passed.push(shorten(redact(text), MAX_MESSAGE_CHARS));
  }

  /** Runs `rules`, and records `text` if they found nothing. */
  passUnless(text: string, rules: () => void): void {
    const before = this.#found.size;
    rules();
    if (this.#found.size === before) this.pass(text);
  }

  result(): Pick<CheckReport, "summary" | "findings" | "passed"> {
    const all = [...this.#found.values()].sort(
      (a, b) =>
        ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity) ||
        IDS.indexOf(a.id) - IDS.indexOf(b.id) ||
        a.subject.localeCompare(b.subject, "en"),
    );
    const count = (wanted: Severity) => all.filter(({ severity }) => severity === wanted).length;
    return {
      summary: { errors: count("error"), warnings: count("warning"), notes: count("note") },
      findings: all.filter(({ id }, i) => all[i - MAX_PER_ID]?.id !== id),
      passed: this.#passed.toSorted((a, b) => a.localeCompare(b, "en")),
    };
  }
}

/** Such as `a, b, c and 4 more`. */
export function some(names: string[], shown = 5): string {
  const more = names.length - shown;
  return names.slice(0, shown).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
