// No page is loaded while a call is still making its answer.

let calls = 0;

export const isAnswering = (): boolean => calls > 0;

export function whileAnswering<T>(answer: Promise<T>): Promise<T> {
  calls++;
  return answer.finally(() => calls--);
}
