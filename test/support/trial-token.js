/** An origin-trial token in the real layout, with a blank signature. */
export function trialToken(fields) {
  const payload = Buffer.from(
    JSON.stringify({ origin: "https://site.test:443", feature: "WebMCP", expiry: 4e9, ...fields }),
  );
  const head = Buffer.alloc(69);
  head[0] = 3;
  head.writeUInt32BE(payload.length, 65);
  return Buffer.concat([head, payload]).toString("base64");
}
