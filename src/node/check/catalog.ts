// Every finding, with its usual severity and its fix. An id, once released, keeps its meaning.
import { HASHING_WORKER_FIX } from "../../site/service-worker.ts";
import type { Severity } from "./report.ts";

const error = (fix: string) => ({ severity: "error" as Severity, fix });
const warning = (fix: string) => ({ severity: "warning" as Severity, fix });
const note = (fix: string) => ({ severity: "note" as Severity, fix });

export const CATALOG = {
  "page-status": error("Check an address that answers 200 to a visitor who has not signed in."),
  "page-failed": error("Open the page in Chrome, and look for a script that never ends or a load that fails."),
  "no-tools": warning("Put `toolfront serve` in front of the site, or call document.modelContext.registerTool."),
  "too-many-tools": warning("Offer each tool only on the pages where it applies, or merge similar ones."),
  "api-outdated": error("Call registerTool on `document.modelContext ?? navigator.modelContext`."),
  "registration-failed": error("Correct what is passed to registerTool, and catch each call's rejection."),

  "name-invalid": error("Use 1 to 128 ASCII letters, digits, underscores, hyphens and dots."),
  "name-duplicate": error("Give each tool its own name, or abort the first registration before the second."),
  "name-long": warning("Shorten it to a verb and a noun."),
  "description-missing": error("Say what the tool does and when to use it."),
  "description-short": warning("Say in a sentence what the tool does, what it returns and when to use it."),
  "description-long": warning("Keep what an agent needs to choose the tool. It is paid for on every page view."),

  "schema-invalid": error('Make inputSchema a valid JSON Schema with "type": "object".'),
  "schema-large": warning("Replace long lists of values with a description, and validate in the tool."),
  "parameter-undescribed": warning("Give it a `description`; in a form, a <label> or `toolparamdescription`."),
  "parameter-description-long": warning("Keep the format and one example."),
  "secret-parameter": error("Remove the parameter or the form's `toolname`. People type their secrets themselves."),
  "secret-exposed": error("Revoke the credential, and keep its successor on the server."),

  "annotation-unsafe": error("Remove readOnlyHint: agents call such tools without asking."),
  "annotation-read-only": warning("If it changes nothing, set annotations.readOnlyHint, so that agents need not ask."),
  "annotation-consequential": warning("Set annotations.consequentialHint, and have the visitor confirm on the page."),

  "call-failed": error("Correct the tool. Return expected failures as values: agents lose a thrown message."),
  "call-timeout": error("Make `execute` settle, also when a request fails."),
  "call-refused": warning("Try it with `toolfront call`, and put `examples` of valid values in its schema."),
  "result-large": warning("Return less, with a cursor for the rest."),

  "form-not-tool": warning("Add `toolname` and `tooldescription` to it, or let Toolfront's forms pack offer it."),
  "form-incomplete": error("A form becomes a tool only with both `toolname` and `tooldescription`."),
  "form-field-unnamed": warning("Give the field a `name`."),
  "form-honeypot": warning("Keep the trap out of the schema with `readonly`, or remove `toolname`."),
  "form-autosubmit-write": error("Remove `toolautosubmit`, so that the visitor sends it."),

  "insecure-context": error("Serve the site over https."),
  "permissions-policy": error("Allow `tools=(self)` in Permissions-Policy, or leave `tools` out of it."),
  "origin-agent-cluster": error("Remove the header, or send `Origin-Agent-Cluster: ?1`."),
  "csp-blocks-script": error("Admit the script in script-src, by its origin or with a nonce."),
  "csp-blocks-bridge": error("Give script-src a nonce, or 'self' without 'strict-dynamic'; in a sandbox, allow both."),
  "csp-blocks-fetch": error("Add 'self' to connect-src."),
  "token-missing": warning("Join the WebMCP origin trial, and send its token (`originTrialTokens` in Toolfront)."),
  "token-invalid": error("Send a current WebMCP token that was issued for this origin."),
  "token-expiring": warning("Renew the token, and send the new one beside the old."),
  "token-signature": note("Nothing, if it is Edge's token. Otherwise paste it again, as it was issued."),

  "bridge-broken": error("Deploy the asset folder too. If the host hides dot folders, set `assetFolder`."),
  "worker-integrity": error(HASHING_WORKER_FIX),
  "bridge-absent": warning("See `enabled` and `exclude` in the config, and the warnings that `serve` prints."),
  "server-silent": error("Start `toolfront serve`, and see that the web server sends /.webmcp/ to its port."),
  "route-not-forwarded": warning("Send this request to Toolfront, as the recipe in docs/production.md does."),
  "link-bypasses-proxy": warning("Set the site's own address (its base URL or home URL) to the public one."),
  "redirect-bypasses-proxy": error("Set the site's own address to the public one, and see --origin-host."),
  "links-unchecked": note("Run the check again when the site answers promptly."),

  "llms-txt-missing": warning("Publish /llms.txt. Toolfront's content pack writes one."),
  "llms-txt-invalid": warning("Write Markdown: a `# Title`, a summary, and links as `- [name](url)`."),
  "markdown-missing": warning("Answer `Accept: text/markdown` with Markdown, as `toolfront serve` does."),
  "markdown-vary": warning("Send `Vary: Accept` with it."),
  "sitemap-missing": warning("Publish /sitemap.xml, or name a sitemap in robots.txt."),
  "sitemap-invalid": warning("List each page as <url><loc>, in the format of sitemaps.org."),
  "json-ld-missing": warning("Describe the organisation, product, article or FAQ with schema.org JSON-LD."),
  "json-ld-invalid": warning("Write the block with a JSON serialiser."),
  "price-disputed": warning("Write the structured data from the same price that the page shows."),
  "mcp-missing": warning("`toolfront serve` offers one. Announce your own in /.well-known/mcp/server-card.json."),
  "mcp-broken": error("Start the MCP server, or correct the address that is announced."),
  "card-missing": note("Describe the server at its address plus /server-card, as `toolfront serve` does."),
  "card-invalid": warning("Give the card `$schema`, `name`, `version`, `description` and `remotes`."),
  "ai-catalog-missing": note("Publish /.well-known/ard.json. Toolfront does; a static build needs `site` for it."),
  "api-catalog-missing": note("If the site has an API, list it as RFC 9727 says. `toolfront serve` lists its own."),
  "skills-missing": note("Publish an index of Agent Skills. Toolfront writes one for its tools."),
  "catalog-invalid": warning("Correct the file, or remove it, so that Toolfront's own is served."),
  "link-header-missing": note("Send it from the host, or put `toolfront serve` in front of the site."),
  "robots-missing": note("Publish one, or set `robots` in Toolfront's config. It is your policy to choose."),
  "content-signal-missing": note("If you have a policy, state it with `robots.contentSignal` in Toolfront's config."),
};

export type FindingId = keyof typeof CATALOG;
