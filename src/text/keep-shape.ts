const kept: object[] = [];

/**
 * Holds one instance of a class for good. When a full collection finds none, V8 forgets the class's shape and throws
 * away all code compiled for it, which made the next conversions cost half as much again.
 */
export function keepShape(instance: object): void {
  kept.push(instance);
}
