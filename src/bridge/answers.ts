/** What became of each tool's latest prompt, by the tool's name. A result that stopped part way does not say. */
export const answers = new Map<string, "allowed" | "denied" | "unanswered" | undefined>();
