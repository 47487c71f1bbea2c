import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { ConfigError } from "../../config/parse.ts";
import { messageOf } from "../../core/errors.ts";
import type { PrivateFolder } from "../live/private-folder.ts";
import type { Log } from "../log.ts";

const TOKEN_VARIABLE = "TOOLFRONT_ADMIN_TOKEN";
/** RFC 6750's alphabet for bearer tokens. */
const TOKEN = /^[\w.~+/=-]{16,512}$/;

function checked(text: string, source: string): string {
  if (TOKEN.test(text.trim())) return text.trim();
  throw new ConfigError(`${source}: give the admin token as 16 to 512 letters, digits or any of . _ ~ + / = -`);
}

/** The environment's token, else the stored one, else a new one that is stored for the next start. */
export function adminToken(folder: PrivateFolder, log: Log): { token: string; variable?: string } {
  const given = process.env[TOKEN_VARIABLE];
  if (given) return { token: checked(given, TOKEN_VARIABLE), variable: TOKEN_VARIABLE };
  const file = folder.pathOf("admin-token");
  const token = randomBytes(24).toString("base64url");
  try {
    const stored = existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
    if (stored && TOKEN.test(stored)) return { token: stored };
    if (stored !== undefined) log.warn(`${file} is damaged, so a new admin token takes its place.`);
    folder.prepare();
    writeFileAtomic.sync(file, `${token}\n`, { mode: 0o600 });
  } catch (error) {
    log.warn(`The admin token lasts only until a restart (${messageOf(error)}). Set ${TOKEN_VARIABLE} to keep one.`);
  }
  return { token };
}

/** For a command that calls a running server. */
export function knownToken(folder: PrivateFolder): string {
  const [given, file] = [process.env[TOKEN_VARIABLE], folder.pathOf("admin-token")];
  if (given) return checked(given, TOKEN_VARIABLE);
  if (existsSync(file)) return checked(readFileSync(file, "utf8"), file);
  throw new ConfigError(
    `There is no admin token in ${file}. Give the --data folder that serve uses, or set ${TOKEN_VARIABLE}.`,
  );
}

const digest = (text: string) => createHash("sha256").update(text).digest();

export function bearsToken(request: Request, token: string): boolean {
  const [, given = ""] = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "") ?? [];
  return timingSafeEqual(digest(given), digest(token));
}
