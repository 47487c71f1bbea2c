/** 32-bit FNV-1a over UTF-16 code units. Synchronous and equal in every runtime; not for security. */
export function hash32(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

export function shortHash(text: string): string {
  return hash32(text).toString(36);
}
