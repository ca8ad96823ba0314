// Playwright works only its own builds of Firefox and WebKit. The system's take WebDriver's
// commands: Firefox over its Marionette socket, and WebKitGTK over HTTP.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";

/** Marionette's name for each command, and its path over HTTP. */
const paths = {
  Navigate: "url",
  ExecuteScript: "execute/sync",
  PerformActions: "actions",
  TakeScreenshot: "screenshot",
};

export type Driver = (command: keyof typeof paths, parameters?: object) => Promise<unknown>;
type Use = (driver: Driver) => Promise<void>;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Runs a program on a display of its own while `use` lasts. */
async function whileRunning(command: string[], home: string, use: () => Promise<void>) {
  // Safari has shared memory, which WebKitGTK leaves off.
  const env = { PATH: process.env["PATH"], HOME: home, JSC_useSharedArrayBuffer: "1" };
  const screen = ["-a", "-s", "-screen 0 1280x900x24"];
  const child = spawn("xvfb-run", [...screen, ...command], {
    env,
    stdio: "ignore",
    detached: true,
  });
  await once(child, "spawn");
  try {
    await use();
  } finally {
    if (child.pid) process.kill(-child.pid);
  }
}

/** Each is its length in bytes, a colon, and JSON. */
async function* messagesFrom(socket: Socket): AsyncGenerator<unknown, undefined> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk as Buffer]);
    const start = bytes.indexOf(":") + 1;
    const end = start + Number(bytes.toString("ascii", 0, start - 1));
    if (start === 0 || bytes.length < end) continue;
    yield JSON.parse(bytes.toString("utf8", start, end));
    bytes = bytes.subarray(end);
  }
}

export async function withFirefox(home: string, use: Use): Promise<void> {
  const port = await freePort();
  await mkdir(home, { recursive: true });
  await writeFile(
    join(home, "user.js"),
    `user_pref("marionette.port", ${port});\nuser_pref("network.dns.disabled", true);\n`,
  );
  await whileRunning(["firefox-esr", "--marionette", "--profile", home], home, async () => {
    let socket!: Socket;
    await expect(() => once((socket = connect(port, "127.0.0.1")), "connect")).toPass();
    const messages = messagesFrom(socket);
    const ask = async (command: string, parameters: object = { full: false }) => {
      const text = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
      socket.write(`${Buffer.byteLength(text)}:${text}`);
      const [, , error, result] = (await messages.next()).value as unknown[];
      if (error) throw new Error(JSON.stringify(error));
      return (result as { value: unknown }).value;
    };
    try {
      await messages.next(); // its greeting
      await ask("NewSession", {});
      await use(ask);
    } finally {
      socket.destroy();
    }
  });
}

export async function withWebKit(home: string, use: Use): Promise<void> {
  const port = await freePort();
  const ask = async (path: string, body?: object) => {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
    const { value } = (await response.json()) as { value: unknown };
    if (!response.ok) throw new Error(JSON.stringify(value));
    return value;
  };
  await whileRunning(["WebKitWebDriver", `--port=${port}`], home, async () => {
    await expect(() => ask("status")).toPass();
    const { sessionId } = (await ask("session", { capabilities: {} })) as { sessionId: string };
    await use((command, body) => ask(`session/${sessionId}/${paths[command]}`, body));
  });
}
