import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../core/errors.ts";
import type { Change, ConsoleState } from "../node/admin/api-types.ts";
import { ApiError, api } from "./api.ts";

export interface ScreenProps {
  state: ConsoleState;
  /** Saves a change to the config, and shows why if that fails. */
  change(change: Change): void;
  /** Rejects if the config is no longer at `revision`, or the change is refused. */
  save(change: Change, revision: string): Promise<void>;
  /** The part of the address after the screen's name. */
  query: URLSearchParams;
}

interface Loaded<Value> {
  value?: Value;
  error?: ApiError;
}

/** Loads `path` when it or `version` changes and, while the tab is visible, every `everyMs`. */
export function useApi<Value>(path: string, { everyMs, version }: { everyMs?: number; version?: string } = {}) {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  /** An answer that a later one has overtaken is dropped. */
  const latest = useRef(0);

  async function reload(): Promise<void> {
    const turn = ++latest.current;
    try {
      const value = await api<Value>(path);
      if (turn === latest.current) setLoaded({ value });
    } catch (error) {
      if (turn === latest.current && error instanceof ApiError) setLoaded(({ value }) => ({ value, error }));
    }
  }

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isMounted = true;
    const poll = async (isFirst?: boolean) => {
      if (isFirst || !document.hidden) await reload();
      if (everyMs && isMounted) timer = setTimeout(poll, everyMs);
    };
    poll(true);
    return () => {
      isMounted = false;
      clearTimeout(timer);
    };
  }, [path, version, everyMs]);

  function set(value: Value): void {
    latest.current++;
    setLoaded({ value });
  }
  return { ...loaded, reload, set };
}

/** A job that the owner starts, with its result or its failure. */
export function useJob<Result>() {
  const [job, setJob] = useState<{ isRunning?: boolean; result?: Result; error?: string }>({});
  async function run(work: () => Promise<Result>): Promise<void> {
    if (job.isRunning) return;
    setJob({ isRunning: true });
    try {
      setJob({ result: await work() });
    } catch (error) {
      setJob({ error: messageOf(error) });
    }
  }
  return { ...job, run };
}

/** A submit handler that is given the form's values. */
export function onValues(use: (entered: (name: string) => string) => void) {
  return (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    use((name) => `${data.get(name) ?? ""}`);
  };
}
