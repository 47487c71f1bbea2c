import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import proxyAddr from "proxy-addr";
import { messageOf } from "../../core/errors.ts";
import { codeOf, JobError } from "../errors.ts";

/** Starts listening, and returns the origin at which this machine reaches the server. */
export async function listen(server: Server, port: number, host: string, portFlag = "--port"): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const fixes: Record<string, string> = {
      EADDRINUSE: `Port ${port} is already in use. Stop what holds it, or choose another with ${portFlag}.`,
      EACCES: `Port ${port} needs more privileges. Choose one above 1023 with ${portFlag}.`,
    };
    throw new JobError(
      fixes[codeOf(error) ?? ""] ?? `Cannot listen on ${host}:${port} (${messageOf(error)}). Check --host.`,
    );
  }
  const name = ["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : host;
  return new URL(`http://${isIPv6(name) ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`).origin;
}

export function isLoopback(hostname: string): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(hostname);
}

/** For an address as a socket or a resolver gives it. */
export const isLoopbackAddress = (address: string): boolean => /^((::ffff:)?127\.|(::1?|0\.0\.0\.0)$)/.test(address);

const isPrivateAddress = proxyAddr.compile(["loopback", "linklocal", "uniquelocal"]);

/** By the name alone: it is not resolved. */
export function isPrivateHost(hostname: string): boolean {
  return isLoopback(hostname) || isPrivateAddress(hostname.replace(/^\[|\]$/g, ""), 0);
}
