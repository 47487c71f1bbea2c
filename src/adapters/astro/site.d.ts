declare module "virtual:toolfront" {
  /** Undefined until the build has crawled the site. */
  const site:
    | {
        config: import("../../config/schema.ts").Config;
        base: string;
        files: Map<string, () => Promise<{ default: string }>>;
      }
    | undefined;
  export default site;
}
