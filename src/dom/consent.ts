// The sections of the site that the visitor lets an agent read with their cookies. The answers last as long as the tab.

export const CONSENT_KEY = "toolfront-consent-v1";

/** Where the browser blocks storage, the answers last as long as the page. */
let unstored: string[] = [];

export function allowedSections(): string[] {
  try {
    const stored: unknown = JSON.parse(sessionStorage.getItem(CONSENT_KEY) ?? "[]");
    return [...(Array.isArray(stored) ? stored.map(String) : []), ...unstored];
  } catch {
    return unstored;
  }
}

export function setAllowedSections(sections: string[]): void {
  unstored = [];
  try {
    // Removed first, so that a full store cannot keep a section that was taken back.
    sessionStorage.removeItem(CONSENT_KEY);
    if (sections.length > 0) sessionStorage.setItem(CONSENT_KEY, JSON.stringify(sections));
  } catch {
    unstored = sections;
  }
}
