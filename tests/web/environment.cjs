// Gives the program the environment that Node.js has, and its own descriptors under /proc.
Module.preRun = [
  () => {
    Object.assign(ENV, process.env);
    const { open } = FS;
    const ownFile = (_, fd) => `/proc/self/fd/${FS.getStream(Number(fd)).nfd}`;
    FS.open = (path, ...rest) => open(path.replace(/^\/proc\/self\/fd\/(\d+)$/, ownFile), ...rest);
  },
];

// Node.js would wait for the other threads, which may be asleep for good.
Module.onAbort = (reason) => {
  require("node:fs").writeSync(2, `${new Error(reason).stack}\n`);
  process.kill(process.pid, "SIGKILL");
};
