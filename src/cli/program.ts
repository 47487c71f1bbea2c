import { readFileSync } from "node:fs";
import { Command } from "commander";
import { buildCommand } from "./build.ts";
import { callCommand } from "./call.ts";
import { checkCommand } from "./check.ts";
import { indexCommand } from "./index-site.ts";
import { initCommand } from "./init.ts";
import { nextCommand } from "./next.ts";
import { refreshCommand } from "./refresh.ts";
import { relayCommand } from "./relay.ts";
import { serveCommand } from "./serve.ts";
import { toolsCommand } from "./tools.ts";
import { whyCommand } from "./why.ts";

/** In the order of --help. Each imports its heavy modules only when it runs. */
const COMMANDS = [
  serveCommand,
  buildCommand,
  initCommand,
  checkCommand,
  toolsCommand,
  callCommand,
  relayCommand,
  indexCommand,
  nextCommand,
  refreshCommand,
  whyCommand,
];

export function createProgram(): Command {
  const { version, description } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  const program = new Command("toolfront").description(description).version(version).exitOverride();
  for (const addCommand of COMMANDS) addCommand(program);
  return program;
}
