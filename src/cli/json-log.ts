import { destination, pino, stdTimeFunctions } from "pino";
import type { Log } from "../node/log.ts";

/** Lines that wait for a slow reader. Past it they are dropped, so that a stuck log stops no page. */
const MAX_WAITING_BYTES = 8 * 2 ** 20;

/** Messages quote addresses, whose queries may hold what a visitor typed. */
const withoutQueries = (message: string) => message.replace(/(?<=[?&][^\s=&?]{1,100}=)[^\s&]+/g, "…");

/** One JSON object a line, on standard output. */
export function jsonLog(): Log {
  const output = destination({ sync: false, maxLength: MAX_WAITING_BYTES }).on("error", () => {});
  const logger = pino(
    { base: undefined, timestamp: stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    output,
  );
  return {
    info: (message) => logger.info(withoutQueries(message)),
    warn: (message) => logger.warn(withoutQueries(message)),
    access: (access) => logger.info(access, "request"),
  };
}
