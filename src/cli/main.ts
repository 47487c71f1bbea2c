#!/usr/bin/env node
import { readdirSync, readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { ConfigError } from "../config/parse.ts";
import { JobError } from "../node/errors.ts";
import { printable } from "../node/log.ts";

const { version, description } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
const program = new Command("toolfront").description(description).version(version).exitOverride();
for (const file of readdirSync(new URL(".", import.meta.url))) {
  if (!file.endsWith(".js") || file === "main.js") continue;
  const exported: Record<string, (program: Command) => void> = await import(`./${file}`);
  for (const [name, addCommand] of Object.entries(exported)) if (name.endsWith("Command")) addCommand(program);
}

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
