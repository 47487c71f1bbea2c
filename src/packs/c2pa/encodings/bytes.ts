export const utf8 = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** One character for each byte, to compare short signatures. */
export const latin1 = (bytes: Uint8Array): string => String.fromCharCode(...bytes);

export const hex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export const bytesOf = (binary: string): Uint8Array => Uint8Array.from(binary, (char) => char.charCodeAt(0));

/** Inexact past 2^53, which is beyond any size that a reader accepts. */
export const bigEndian = (bytes: Uint8Array): number => bytes.reduce((value, byte) => value * 256 + byte, 0);

export const littleEndian = (bytes: Uint8Array): number => bigEndian(bytes.toReversed());
