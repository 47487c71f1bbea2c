import type { Command } from "commander";
import { whyNoTools, withPageTools } from "../node/browser/open-page.ts";
import type { PageTool } from "../node/browser/page-tools.ts";
import { printable } from "../node/log.ts";
import { parseSiteUrl } from "../node/target.ts";
import { settleOption } from "./options.ts";

export function toolsCommand(program: Command): void {
  program
    .command("tools")
    .description("list the WebMCP tools of any page, in Chromium")
    .argument("<url>", "the page")
    .option("--json", "print the tools with their schemas, as JSON")
    .addOption(settleOption())
    .action((url: string, flags: { json?: boolean; settle?: number }) =>
      withPageTools(parseSiteUrl(url), flags.settle, async (page) => {
        const tools = page.list();
        if (tools.length === 0) console.error(await whyNoTools(page));
        if (flags.json) console.log(JSON.stringify(tools.map(toJson), null, 2));
        else for (const tool of tools) console.log(printable(toLines(tool)));
      }),
    );
}

/** With the annotations under the names that pages give them. */
function toJson({ name, description, inputSchema, annotations = {} }: PageTool) {
  const { readOnly, untrustedContent, consequential } = annotations;
  return {
    name,
    description,
    inputSchema,
    annotations: {
      readOnlyHint: !!readOnly,
      untrustedContentHint: !!untrustedContent,
      consequentialHint: !!consequential,
    },
  };
}

function toLines({ name, description, inputSchema, annotations }: PageTool): string {
  const required = Array.isArray(inputSchema?.required) ? inputSchema.required : [];
  const parameters = Object.keys(inputSchema?.properties ?? {}).map((key) =>
    required.includes(key) ? key : `${key}?`,
  );
  return `${name}(${parameters.join(", ")})${annotations?.readOnly ? "  [read-only]" : ""}\n  ${description.replace(/\s+/g, " ")}`;
}
