import { JobError } from "./errors.ts";

/** Gives up waiting after `seconds`. The caller ends the work, by closing what it runs on. */
export async function within<T>(seconds: number, work: Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, seconds * 1000, new JobError(`no answer within ${seconds} seconds`));
  });
  return Promise.race([work, deadline]).finally(() => clearTimeout(timer));
}
