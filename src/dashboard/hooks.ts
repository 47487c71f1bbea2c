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

const RETRY_AFTER_MS = 2000;
/** Fired on the window when the server answers again. */
export const RECONNECTED = "toolfront-reconnected";

interface Loaded<Value> {
  value?: Value;
  error?: ApiError;
}

/** Loads `path` when it or `version` changes and, while the tab is visible, every `everyMs`. */
export function useApi<Value>(path: string, { everyMs, version }: { everyMs?: number; version?: string } = {}) {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  /** An answer that a later one has overtaken is dropped. */
  const latest = useRef(0);

  /** Resolves to whether it worked. */
  async function reload(): Promise<boolean> {
    const turn = ++latest.current;
    try {
      const value = await api<Value>(path);
      if (turn === latest.current) setLoaded({ value });
      return true;
    } catch (error) {
      // While the server is away, the page says how old all of it is. Any other failure leaves nothing to trust.
      if (turn === latest.current && error instanceof ApiError)
        setLoaded(({ value }) => ({ value: error.status ? undefined : value, error }));
      return false;
    }
  }

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isMounted = true;
    const poll = async (isFirst?: boolean) => {
      const hasFailed = (isFirst || !document.hidden) && !(await reload());
      if (isMounted && (everyMs || hasFailed || (!isFirst && document.hidden)))
        timer = setTimeout(poll, hasFailed ? RETRY_AFTER_MS : (everyMs ?? RETRY_AFTER_MS));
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
  const [job, setJob] = useState<{ isRunning?: boolean; result?: Result; error?: string; isOutage?: boolean }>({});
  useEffect(() => {
    const forgetOutage = () => setJob((last) => (last.isOutage ? {} : last));
    addEventListener(RECONNECTED, forgetOutage);
    return () => removeEventListener(RECONNECTED, forgetOutage);
  }, []);
  async function run(work: () => Promise<Result>): Promise<void> {
    if (job.isRunning) return;
    setJob({ isRunning: true });
    try {
      setJob({ result: await work() });
    } catch (error) {
      setJob({ error: messageOf(error), isOutage: error instanceof ApiError && !error.status });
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
