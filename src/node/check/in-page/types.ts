// What the checker asks of its script in the page.

/** The name of the global. */
export const INSPECTOR = "__toolfrontInspector";

/** One call of `registerTool`. */
export interface Attempt {
  name: string;
  description: string;
  annotations: Record<string, boolean>;
  stack: string;
  error?: { name: string; message: string };
}

export interface HostedTool {
  name: string;
  description: string;
  /** As JSON text, whichever way the host gives it. */
  schema?: string;
  annotations: Record<string, boolean>;
}

export interface Inspection {
  attempts: Attempt[];
  /** The tools of a `modelContext` that a script provides, which DevTools cannot see. */
  hosted: HostedTool[];
  blockedScripts: string[];
  /** The document, then each open shadow root that holds a form. */
  markup: string[];
}

export type HostedResult = { text: string } | { thrown: string };

export interface Inspector {
  inspect(): Promise<Inspection>;
  call(name: string, input: object): Promise<HostedResult>;
}
