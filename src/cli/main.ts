#!/usr/bin/env node
import { CommanderError } from "commander";
import { ConfigError } from "../config/parse.ts";
import { JobError } from "../node/errors.ts";
import { printable } from "../node/log.ts";
import { createProgram } from "./program.ts";

// A reader such as `head` may close the pipe, which must not stop a server.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error instanceof ConfigError || error instanceof JobError) {
    console.error(`error: ${printable(error.message)}`);
    process.exitCode = error instanceof ConfigError ? 2 : 1;
  } else throw error;
}
