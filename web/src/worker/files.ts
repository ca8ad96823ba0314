// Files on their way between the page and the engine.
import type { FileSystem } from "./module";
import type { Handlers } from "./studio";

export function fileCalls(fs: FileSystem): Handlers<"writeFile" | "readFile" | "removeFile"> {
  // Emscripten's errors carry only a number.
  function attempt<T>(verb: string, path: string, action: () => T): T {
    try {
      return action();
    } catch (cause) {
      throw new Error(`Could not ${verb} "${path}".`, { cause });
    }
  }
  return {
    writeFile: (path, bytes) => {
      attempt("write", path, () => {
        if (path.includes("/")) fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        fs.writeFile(path, bytes);
      });
    },
    readFile: (path) => attempt("read", path, () => fs.readFile(path)),
    removeFile: (path) => {
      attempt("remove", path, () => {
        fs.unlink(path);
      });
    },
  };
}
