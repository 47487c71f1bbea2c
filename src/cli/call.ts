import type { Command } from "commander";
import { ConfigError } from "../config/parse.ts";
import { isFailure, messageOf } from "../core/errors.ts";
import { isObject, type JsonObject } from "../core/json.ts";
import { callToEnd } from "../node/browser/call-tool.ts";
import { whyNoTools, withPageTools } from "../node/browser/open-page.ts";
import type { PageTools } from "../node/browser/page-tools.ts";
import { JobError } from "../node/errors.ts";
import { parseSiteUrl } from "../node/target.ts";
import { settleOption, wholeNumber } from "./options.ts";

/** A tool that is not there yet gets this much longer to appear. */
const LATE_TOOL_MS = 3000;

interface CallFlags {
  timeout: number;
  yes?: boolean;
  settle?: number;
}

export function callCommand(program: Command): void {
  program
    .command("call")
    .description("call one WebMCP tool of any page, in Chromium, and print its result as JSON")
    .argument("<url>", "the page")
    .argument("<tool>", "the tool's name")
    .argument("[json]", "its input, as a JSON object", "{}")
    .option("--timeout <seconds>", "how long the call may take", wholeNumber(1, 3600), 60)
    .option("--yes", "allow the call if the page asks for confirmation")
    .addOption(settleOption())
    .action(async (url: string, name: string, json: string, flags: CallFlags) => {
      const input = parseInput(json);
      const result = await withPageTools(parseSiteUrl(url), flags.settle, async (page) =>
        callToEnd(page, await findTool(page, name), input, {
          timeoutSeconds: flags.timeout,
          confirmer: flags.yes ? "auto" : { nobody: "Add --yes to allow it." },
        }),
      );
      console.log(JSON.stringify(result, null, 2));
      if (isFailure(result) || (isObject(result) && result.isError === true)) process.exitCode = 1;
    });
}

function parseInput(json: string): JsonObject {
  let problem = "it is not an object";
  try {
    const input: unknown = JSON.parse(json);
    if (isObject(input)) return input;
  } catch (error) {
    problem = messageOf(error);
  }
  throw new ConfigError(`The input must be a JSON object such as '{"query":"pricing"}' (${problem}).`);
}

async function findTool(page: PageTools, name: string) {
  const find = () => page.list().find((tool) => tool.name === name);
  if (!find()) await page.settle(LATE_TOOL_MS);
  const tool = find();
  if (tool) return tool;
  const names = page.list().map((other) => other.name);
  throw new JobError(
    `No tool is named ${name}. ${names.length > 0 ? `The page has: ${names.join(", ")}.` : await whyNoTools(page)}`,
  );
}
