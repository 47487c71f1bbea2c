import { stripVTControlCharacters } from "node:util";
import type { LoggedRequest } from "./proxy/access-log.ts";

export interface Log {
  info(message: string): void;
  warn(message: string): void;
  access?(access: LoggedRequest): void;
}

/** Messages quote paths and headers that anyone can send, which must not steer the terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n]/gu, " ");
}

export const consoleLog: Log = {
  info: (message) => console.log(printable(message)),
  warn: (message) => console.error(`warning: ${printable(message)}`),
};
