// Runs a script from the bytecode that an earlier process left. Node 22 has this built in, and Node 20 has not.
const { existsSync, readFileSync } = require("node:fs");
const v8 = require("node:v8");
const { Script } = require("node:vm");

/** Functions are compiled at their first call, so each later copy holds more of them. */
const SAVE_AFTER_MS = [100, 400, 1000, 2000];

function keepBytecode(script, cache) {
  const flags = v8.cachedDataVersionTag();
  function save() {
    // V8 refuses bytecode that was saved under other flags.
    if (v8.cachedDataVersionTag() !== flags) return;
    try {
      require("write-file-atomic").sync(cache, script.createCachedData(), { fsync: false });
    } catch {
      // Some tests leave the command no room on the disk.
    }
  }
  for (const ms of SAVE_AFTER_MS) setTimeout(save, ms).unref();
  const { setFlagsFromString } = v8;
  v8.setFlagsFromString = (flag) => {
    save();
    setFlagsFromString(flag);
  };
}

/** `use` tells apart runs that call different parts of the script. */
module.exports = function runCompiled(filename, use = "") {
  const cache = `${filename}.${v8.cachedDataVersionTag()}.${/^\w*/.exec(use)}`;
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
  if (!cachedData) keepBytecode(script, cache);
  return script.runInThisContext();
};
