// Apache's access rules. We cannot check a password or an address, so whatever asks for one is closed.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { ConfigError } from "../../config/parse.ts";

export const ACCESS_FILE = ".htaccess";
const CLOSES = /^(require\s+(?!all\s+granted|not\s|method\s)\S|deny\s+from\s+all\b)/i;
const OPENS = /^require\s+all\s+granted/i;

interface Rule {
  /** The names that its `<Files>` section is for. Without one, it is for the whole folder. */
  names?: RegExp;
  closes: boolean;
  /** The file that holds it, from the site's folder. */
  source: string;
}

function namesOf(section: string, argument: string): RegExp {
  const text = argument.replace(/^~\s*/, "").replace(/^(["'])(.*)\1$/, "$2");
  const isRegExp = section === "filesmatch" || argument.startsWith("~");
  const glob = () => text.replace(/[.+^${}()|\\]/g, "\\$&").replace(/[*?]/g, (sign) => (sign === "*" ? ".*" : "."));
  try {
    return RegExp(isRegExp ? text.replace(/\(\?i(:|\))/g, (_, end) => (end === ":" ? "(?:" : "")) : `^${glob()}$`, "i");
  } catch {
    return /(?:)/;
  }
}

/** Those that close come last, so that they win within one file. */
function parseRules(text: string, source: string): Rule[] {
  const rules: Rule[] = [];
  let names: RegExp | undefined;
  let isForReads = true;
  for (const line of text.replace(/\\\r?\n/g, " ").split(/\s*[\r\n]\s*/)) {
    const [, end, name = "", argument = ""] = /^<(\/?)(\w+)\s*(.*?)\s*>$/.exec(line) ?? [];
    const section = name.toLowerCase();
    if (section.startsWith("files")) names = end ? undefined : namesOf(section, argument);
    else if (section.startsWith("limit")) isForReads = !!end || /\bGET\b/i.test(argument) === (section === "limit");
    else if (isForReads && (CLOSES.test(line) || OPENS.test(line)))
      rules.push({ names, closes: CLOSES.test(line), source });
  }
  return rules.sort((a, b) => Number(a.closes) - Number(b.closes));
}

function rulesIn(folder: string, source: string): Rule[] {
  if (!existsSync(join(folder, source))) return [];
  try {
    return parseRules(legacyHookDecode(readFileSync(join(folder, source))).trim(), source);
  } catch {
    // Apache too refuses a folder whose rules it cannot read.
    return [{ closes: true, source }];
  }
}

/** The .htaccess that keeps strangers from a file. As in Apache, the nearest rule decides, and `<Files>` comes last. */
export function guardOf(folder: string, file: string): string | undefined {
  const folders = file.split(/[/\\]+/).filter(Boolean);
  const name = folders.pop() ?? "";
  const rules = rulesIn(folder, ACCESS_FILE);
  let at = "";
  for (const next of folders) {
    at += `${next}/`;
    if (!existsSync(join(folder, at))) break;
    rules.push(...rulesIn(folder, at + ACCESS_FILE));
  }
  const rule = rules.findLast(({ names }) => names?.test(name)) ?? rules.findLast(({ names }) => !names);
  return rule?.closes ? rule.source : undefined;
}

export function refuseGuardedSite(folder: string): void {
  if (!guardOf(folder, "index.html")) return;
  throw new ConfigError(
    `${join(folder, ACCESS_FILE)} keeps strangers out of this folder, and Toolfront would publish it to everyone. ` +
      "Give the address of the Apache that serves it instead, or a folder without that rule.",
  );
}
