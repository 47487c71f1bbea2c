// The tools that a page's text shows, for a check without a browser.
import { pathMatcher } from "../../../core/paths.ts";
import { TOOL_NAME } from "../../../core/tool.ts";
import { hintsOf, inOrder, type Seen, type SeenTool } from "../seen.ts";
import type { Bridge } from "./bridge.ts";
import { formsOf } from "./forms.ts";
import type { FetchedPage } from "./page.ts";
import { COMPUTED, objectOr } from "./script-reader.ts";
import { type Script, usesWebMcp } from "./scripts.ts";

const PARTS = ["description", "inputSchema", "annotations"] as const;

function scriptTools({ url, reading }: Script, page: URL): SeenTool[] {
  return (reading?.descriptors ?? []).flatMap(({ fields, line }) => {
    if (typeof fields.name !== "string") return [];
    return {
      name: fields.name,
      description: typeof fields.description === "string" ? fields.description : "",
      inputSchema: fields.inputSchema === COMPUTED ? undefined : fields.inputSchema,
      annotations: hintsOf(objectOr(fields.annotations)),
      source: { kind: "script", where: url ? `${url.href}:${line}` : `inline in ${page.href}` },
      unknown: PARTS.filter((part) => fields[part] === COMPUTED),
    };
  });
}

/** Those that need a page are left out: only the page knows whether they apply. */
function manifestTools({ url, reading }: Script, bridge: Bridge, page: URL): SeenTool[] {
  const { tools } = objectOr(reading?.constant("MANIFEST"));
  const packs = bridge.attributes["data-packs"]?.split(/[\s,]+/);
  const applies = (paths: unknown) => !Array.isArray(paths) || pathMatcher(paths.map(String))(page);
  return (Array.isArray(tools) ? tools.map(objectOr) : [])
    .filter(({ runs, pack, paths }) => runs === "anywhere" && applies(paths) && (packs?.includes(`${pack}`) ?? true))
    .map(({ name, description, inputSchema, effect, trustedResult }) => ({
      name: `${name}`,
      description: `${description}`,
      inputSchema,
      annotations: hintsOf({ readOnlyHint: effect === "read", untrustedContentHint: !trustedResult }),
      source: { kind: "toolfront", where: url?.href ?? "" },
    }));
}

export function readTools(page: FetchedPage, scripts: Script[], bridge: Bridge | undefined): Seen {
  const documents = [{ root: page.root, url: page.url }];
  const isOurs = ({ url }: Script) => !!bridge && !!url?.href.startsWith(bridge.folder.href);
  const ofSite = scripts.filter((script) => !isOurs(script));
  // Other libraries have objects with a name and an `execute` too.
  const fromScripts = ofSite.some(usesWebMcp) ? ofSite.flatMap((script) => scriptTools(script, page.url)) : [];
  const fromForms = formsOf(documents).flatMap(({ name = "", description, parameters, selector }): SeenTool[] => {
    if (!TOOL_NAME.test(name) || description === undefined) return [];
    const properties = parameters.map(({ key, description }) => [key, description ? { description } : {}]);
    const inputSchema = { type: "object", properties: Object.fromEntries(properties) };
    return [{ name, description, inputSchema, annotations: hintsOf(), source: { kind: "form", where: selector } }];
  });
  const fromToolfront = bridge ? scripts.filter(isOurs).flatMap((own) => manifestTools(own, bridge, page.url)) : [];
  // One name twice may be two branches, of which one runs.
  const tools = new Map([...fromForms, ...fromScripts, ...fromToolfront].reverse().map((tool) => [tool.name, tool]));
  return { tools: inOrder([...tools.values()]), refusals: [], documents, blockedScripts: [], tokenStatus: new Map() };
}
