// The build turns these imports into file names, relative to the bundle.
declare module "@contentauth/c2pa-web/resources/c2pa.wasm" {
  const file: string;
  export default file;
}

declare module "@contentauth/c2pa-web/c2pa_worker" {
  const file: string;
  export default file;
}

// The package's own types describe the module's exports instead.
declare module "brotli-dec-wasm/web/bg.wasm" {
  const file: string;
  export default file;
}
