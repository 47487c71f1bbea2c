import { TestRunner } from "vitest";

const untilFileEnds = [];

/** Runs `stop` when the current test ends or, from a hook, when the file does. */
export function stopLater(stop) {
  const test = TestRunner.getCurrentTest();
  if (test) test.context.onTestFinished(stop);
  else untilFileEnds.push(stop);
}

export function stopWithFile(stop) {
  untilFileEnds.push(stop);
}

export async function stopAll() {
  for (const stop of untilFileEnds.splice(0).reverse()) await stop();
}
