// Response heads that browsers read and undici's parser refuses, rewritten in the ways that RFC 9112 gives a proxy.

const FIELD_NAME = "[\\w!#$%&'*+.^`|~-]+";
const FIELD_LINE = new RegExp(`^(${FIELD_NAME})[ \\t]*:(.*)$`);
const REGULAR_HEAD = new RegExp(`^HTTP.*\\r\\n(?:${FIELD_NAME}:.*\\r\\n)*\\r\\n$`);
/** Two lines about the body's length, or a list of lengths. */
const ODD_FRAMING =
  /\n(?:content-length|transfer-encoding):[\s\S]*\n(?:content-length|transfer-encoding):|\ncontent-length:.*,/i;
const NEVER_A_BODY = /^\s*HTTP\/1\.\d (204|304)/;
const STATES_LENGTH = /\ncontent-length[ \t]*:(?! *0\r)/i;
const INTERIM = /^\s*HTTP\/1\.\d 1(?!01)/;

/** Where the head at the start of `bytes` ends, or -1 if it has not ended yet. */
export function endOfHead(bytes: Buffer): number {
  const regular = bytes.indexOf("\n\r\n");
  const bare = (regular < 0 ? bytes : bytes.subarray(0, regular + 1)).indexOf("\n\n");
  if (bare >= 0) return bare + "\n\n".length;
  return regular < 0 ? -1 : regular + "\n\r\n".length;
}

/** Such as 100 Continue: the real answer follows. */
export const isInterim = (head: string): boolean => INTERIM.test(head);

/** Others, such as 102 Processing, pass: they tell undici that the origin is still at work. */
export const isRefusedInterim = (head: string): boolean => /^HTTP\/1\.\d 100/.test(head) || !REGULAR_HEAD.test(head);

/** The same head in regular form, or the very same string if it is regular already. */
export function regularHead(head: string): string {
  const hasNoBody = NEVER_A_BODY.test(head);
  const isRegular = REGULAR_HEAD.test(head) && !ODD_FRAMING.test(head);
  if (isRegular && !(hasNoBody && STATES_LENGTH.test(head))) return head;

  // A folded line is joined with a space (5.2), a bare LF ends a line (2.2), and a space before a colon goes (5.1).
  const [statusLine, ...lines] = head
    .trimStart()
    .replace(/\r?\n[ \t]+/g, " ")
    .split(/\r?\n/);
  const fields = lines.flatMap((line) => {
    const [, name, value = ""] = FIELD_LINE.exec(line) ?? [];
    return name ? [{ name, value, key: name.toLowerCase() }] : [];
  });
  const lengths = fields.filter(({ key }) => key === "content-length").flatMap(({ value }) => value.split(","));
  // Chunks overrule a length (6.3). A 304 may state the length of the 200, which undici takes for a cut body.
  const ignoresLength = hasNoBody || fields.some(({ key }) => key === "transfer-encoding");
  // Lengths that differ all stay, so that the parser refuses them.
  const distinctLengths = ignoresLength ? [] : [...new Set(lengths.map((length) => length.trim()))];
  const others = fields.filter(({ key }) => key !== "content-length" && key !== "connection");
  const options = fields.filter(({ key }) => key === "connection").flatMap(({ value }) => value.split(","));
  // Had we misjudged where this answer ends, its rest would reach the connection's next visitor.
  const closing = [...options.filter((option) => !/keep-alive/i.test(option)), "close"];
  return [
    statusLine,
    ...others.map(({ name, value }) => `${name}:${value}`),
    ...distinctLengths.map((length) => `Content-Length: ${length}`),
    `Connection: ${closing.join(",")}`,
    "\r\n",
  ].join("\r\n");
}
