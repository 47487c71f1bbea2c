#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { ConfigError } from "../config/parse.ts";
import { JobError } from "../node/errors.ts";
import { printable } from "../node/log.ts";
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

const { version, description } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
const program = new Command("toolfront").description(description).version(version).exitOverride();
for (const addCommand of COMMANDS) addCommand(program);

// A reader such as `head` may close the pipe, which must not stop a server.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error instanceof ConfigError || error instanceof JobError) {
    console.error(`error: ${printable(error.message)}`);
    process.exitCode = error instanceof ConfigError ? 2 : 1;
  } else throw error;
}
