import { sign } from "node:crypto";

/** An origin-trial token in the real layout. Without a key, its signature is blank. */
export function trialToken(fields, privateKey) {
  const payload = Buffer.from(
    JSON.stringify({ origin: "https://site.test:443", feature: "WebMCP", expiry: 4e9, ...fields }),
  );
  const head = Buffer.alloc(69);
  head[0] = 3;
  head.writeUInt32BE(payload.length, 65);
  if (privateKey)
    sign(null, Buffer.concat([head.subarray(0, 1), head.subarray(65), payload]), privateKey).copy(head, 1);
  return Buffer.concat([head, payload]).toString("base64");
}
