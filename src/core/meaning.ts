import { hash32, shortHash } from "./hash.ts";

/**
 * How near in meaning each of a pack's `meaningTexts` is to a query. At 0, it is as near as the nearest text is to a
 * question on another subject. A step of 1 is the usual difference between texts.
 */
export type Nearness = Float32Array;

/**
 * One `Nearness` for each query. Undefined where there is no model, it fails, or the vectors are not ready.
 * With a `stamp`, also where they are of other texts.
 */
export type Compare = (queries: string[], stamp?: string) => Promise<Nearness[] | undefined>;

export const stampOf = (texts: string[]): string => shortHash(texts.map(hash32).join());
