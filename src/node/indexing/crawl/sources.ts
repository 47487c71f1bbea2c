// Web servers often open pages to their own machine alone, as with `allow 127.0.0.1; deny all`.
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { connect } from "node:net";
import { networkInterfaces } from "node:os";
import { codeOf, JobError } from "../../errors.ts";
import { isLoopbackAddress } from "../../http/listen.ts";

/** On loopback, and in no list of single addresses. Linux and Windows let any program use it. */
const UNLISTED_LOOPBACK = "127.84.70.1";
const CONNECT_MS = 5000;

export interface Source {
  localAddress: string;
  family: number;
}

/** A rule may admit all of loopback, or all of the private network, so there is one of each. */
function candidates(family: number): Source[] {
  const outer = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .find((own) => !own.internal && own.family === `IPv${family}` && !own.scopeid);
  return [family === 4 && UNLISTED_LOOPBACK, outer?.address].flatMap((localAddress) =>
    localAddress ? { localAddress, family } : [],
  );
}

async function reaches(host: string, port: number, source: Source): Promise<void> {
  const socket = connect({ host, port, ...source });
  await once(socket, "connect", { signal: AbortSignal.timeout(CONNECT_MS) }).finally(() => socket.destroy());
}

/** The addresses from which to ask a site that is on this machine's loopback. None for a site elsewhere. */
export async function sourcesFor({ hostname, port, protocol }: URL): Promise<Source[]> {
  const targets = await lookup(hostname.replace(/^\[|\]$/g, ""), { all: true });
  const local = targets.filter(({ address }) => isLoopbackAddress(address)).sort((a, b) => a.family - b.family);
  if (local.length === 0) return [];
  let refusal: unknown;
  for (const { address, family } of local) {
    const usable: Source[] = [];
    for (const source of candidates(family)) {
      await reaches(address, Number(port || (protocol === "https:" ? 443 : 80)), source).then(
        () => usable.push(source),
        (error) => (refusal ??= codeOf(error) === "ECONNREFUSED" ? error : undefined),
      );
    }
    if (usable.length > 0) return usable;
  }
  throw (
    refusal ??
    new JobError(`${hostname} can be reached only from this machine's own address, which may be shown private pages`)
  );
}
