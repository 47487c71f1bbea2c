// The owner's policy for crawlers, worked into the text of the site's own robots.txt.
import type { Config } from "../../config/schema.ts";

type Policy = Config["robots"];

interface Group {
  /** In lower case, without a version. */
  agents: string[];
  /** Where its last User-agent line ends. */
  headEnd: number;
  hasRule: boolean;
  allows: string[];
  hasSignal: boolean;
}

/** RFC 9309, 2.2: a group's User-agent lines run on until its first rule. The first line may follow a BOM. */
function groupsOf(text: string): Group[] {
  const groups: Group[] = [];
  for (const line of text.matchAll(/^(?:\ufeff|\xef\xbb\xbf)?[ \t]*([a-z-]+)[ \t]*:[ \t]*([^\s#]*).*/gim)) {
    const [field, value = ""] = [line[1]?.toLowerCase(), line[2]];
    if (field === "user-agent" && groups.at(-1)?.hasRule !== false)
      groups.push({ agents: [], headEnd: 0, hasRule: false, allows: [], hasSignal: false });
    const group = groups.at(-1);
    if (!group) continue;
    if (field === "user-agent") {
      group.agents.push(value.toLowerCase().replace(/\/.*/, ""));
      group.headEnd = line.index + line[0].length;
    }
    if (field === "allow" && value) group.allows.push(value);
    group.hasRule ||= field === "allow" || field === "disallow";
    group.hasSignal ||= field === "content-signal";
  }
  return groups;
}

const signalsToAll = (groups: Group[]) => groups.some(({ agents, hasSignal }) => hasSignal && agents.includes("*"));

/** A crawler reads only the groups that name it, and joins them (RFC 9309, 2.2.1), so each needs the signal. */
export function withPolicy({ contentSignal, disallowAgents }: Policy, own = ""): string {
  const groups = groupsOf(own);
  const eol = own.includes("\r\n") ? "\r\n" : "\n";
  const signal = contentSignal && !signalsToAll(groups) ? `${eol}Content-Signal: ${contentSignal}` : "";
  const told = new Set(groups.flatMap(({ agents, hasSignal }) => (hasSignal ? agents : [])));
  const ends = groups.flatMap(({ agents, headEnd }) => (agents.every((agent) => told.has(agent)) ? [] : headEnd));
  const signed = [0, ...ends].map((start, i) => own.slice(start, ends[i])).join(signal);
  const added = [
    // A group without a rule would run on into ours.
    groups.at(-1)?.hasRule === false && "Disallow:",
    disallowAgents.length > 0 &&
      `${disallowAgents.map((agent) => `User-agent: ${agent}`).join(eol)}${signal}${eol}Disallow: /`,
    signal && !groups.some(({ agents }) => agents.includes("*")) && `User-agent: *${signal}${eol}Disallow:`,
  ].filter(Boolean);
  return added.length > 0 ? `${signed}${own && eol}${added.join(eol + eol)}${eol}` : signed;
}

/** Where the site's own file overrules the config. `text` may have the policy in it already. */
export function policyConflicts({ contentSignal, disallowAgents }: Policy, text: string): string[] {
  const groups = groupsOf(text);
  const conflicts = disallowAgents.flatMap((agent) => {
    const [path] = groups.flatMap(({ agents, allows }) => (agents.includes(agent.toLowerCase()) ? allows : []));
    return path
      ? `The site's robots.txt has "Allow: ${path.slice(0, 80)}" for ${agent}, which overrules robots.disallowAgents. Remove that line to keep ${agent} off.`
      : [];
  });
  if (contentSignal && signalsToAll(groups) && !text.includes(contentSignal))
    conflicts.push("The site's robots.txt has its own Content-Signal for all, so robots.contentSignal is not added.");
  return conflicts;
}
