/** RFC 9110, 10.2.3: seconds, or a date by the server's own clock. */
export function retryAfterMs(headers: Headers): number {
  const asked = headers.get("retry-after") ?? "";
  if (/^[\d.]+$/.test(asked)) return Number(asked) * 1000 || 0;
  return Date.parse(asked) - (Date.parse(headers.get("date") ?? "") || Date.now()) || 0;
}
