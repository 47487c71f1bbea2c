import {
  chmodSync,
  chownSync,
  type Dirent,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { dirname, join, posix } from "node:path";

/** A folder whose files are replaced whole, and never through a symbolic link. Paths are relative, with forward slashes. */
export class Tree {
  readonly root: string;
  /** How many files were written or removed. */
  changes = 0;

  constructor(root: string) {
    this.root = root;
  }

  pathOf(file: string): string {
    return join(this.root, file);
  }

  /** Whether every folder on the way is a real one, or still to be made. */
  reaches(file: string): boolean {
    const folder = posix.dirname(file);
    if (folder === ".") return true;
    return this.reaches(folder) && (lstatSync(this.pathOf(folder), { throwIfNoEntry: false })?.isDirectory() ?? true);
  }

  stat(file: string): Stats | undefined {
    return this.reaches(file) ? lstatSync(this.pathOf(file), { throwIfNoEntry: false }) : undefined;
  }

  /** Only a real file's bytes. */
  read(file: string): Buffer | undefined {
    return this.stat(file)?.isFile() ? readFileSync(this.pathOf(file)) : undefined;
  }

  /** Files and symbolic links, in a fixed order. */
  list(skips: (name: string) => boolean, folder = ""): string[] {
    const entries: Dirent[] = readdirSync(this.pathOf(folder), { withFileTypes: true });
    return entries
      .filter((entry) => !skips(entry.name) && (entry.isDirectory() || entry.isFile() || entry.isSymbolicLink()))
      .flatMap((entry) => (entry.isDirectory() ? this.list(skips, `${folder}${entry.name}/`) : folder + entry.name))
      .sort();
  }

  /** Leaves a file that has these bytes alone. A replaced one keeps its permissions. */
  write(file: string, bytes: Uint8Array): void {
    if (this.read(file)?.equals(bytes)) return;
    const old = this.stat(file);
    this.replace(file, (draft) => {
      writeFileSync(draft, bytes, { flag: "wx" });
      if (!old?.isFile()) return;
      chmodSync(draft, old.mode);
      if (process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
    });
  }

  /** The draft's name is fixed, so that the next run takes up one that a killed run left. */
  replace(file: string, create: (draft: string) => void): void {
    if (!this.reaches(file)) throw new Error(`${file} is behind a symbolic link`);
    const path = this.pathOf(file);
    const draft = join(dirname(path), ".toolfront-draft");
    mkdirSync(dirname(path), { recursive: true });
    rmSync(draft, { force: true });
    try {
      create(draft);
      renameSync(draft, path);
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    }
    this.changes++;
  }

  /** Also removes the folders that this empties. */
  remove(file: string): void {
    if (!this.stat(file)) return;
    rmSync(this.pathOf(file));
    this.changes++;
    for (let folder = posix.dirname(file); folder !== "."; folder = posix.dirname(folder)) {
      if (readdirSync(this.pathOf(folder)).length > 0) break;
      rmdirSync(this.pathOf(folder));
    }
  }
}
