// The only place where Lua runs. Requests go in as a file, and replies come out through a device.

import luaFiles from "gambeson:lua";
import createModule from "gambeson:wasm-loader";
import type { ConsoleLine, Files, FromWorker, ToWorker } from "./protocol";

const MAX_PRINTED_LINES = 1000;
const MAX_LINE_LENGTH = 2000;

let printed: ConsoleLine[] = [];
let replyBytes: number[] = [];
let lastReply: { answer?: unknown; failure?: string } = {};

function send(message: FromWorker) {
  postMessage(message);
}

function print(kind: ConsoleLine["kind"], text: string) {
  if (printed.length < MAX_PRINTED_LINES) printed.push({ kind, text: text.slice(0, MAX_LINE_LENGTH) });
  else printed[MAX_PRINTED_LINES] = { kind: "remark", text: "(the rest is left out)" };
}

/** Each reply is a line of JSON. */
function takeReplyByte(byte: number) {
  if (byte !== 10) return replyBytes.push(byte);
  const reply = JSON.parse(new TextDecoder().decode(new Uint8Array(replyBytes)));
  replyBytes = [];
  if ("share" in reply) send(reply);
  else lastReply = reply;
}

function luaLiteral(value: unknown): string {
  if (typeof value === "string")
    return `"${value.replace(/["\\\n\r]/g, (mark) => `\\u{${mark.charCodeAt(0).toString(16)}}`)}"`;
  if (Array.isArray(value)) return `{${value.map(luaLiteral).join()}}`;
  if (value === undefined || value === null) return "nil";
  if (typeof value !== "object") return String(value);
  return `{${Object.entries(value).map(([key, entry]) => `[${luaLiteral(key)}]=${luaLiteral(entry)}`)}}`;
}

/** Writes the files into a new folder, and goes there. */
function enterFolder({ FS }: Wasm, folder: string, files: Files) {
  FS.mkdirTree(folder);
  FS.chdir(folder);
  for (const [path, text] of Object.entries(files)) {
    FS.mkdirTree(`${folder}/${path}`.replace(/[^/]*$/, ""));
    FS.writeFile(path, text);
  }
}

function removeTree(wasm: Wasm, path: string) {
  const { FS } = wasm;
  if (!FS.isDir(FS.lstat(path).mode)) return FS.unlink(path);
  for (const name of FS.readdir(path)) if (name !== "." && name !== "..") removeTree(wasm, `${path}/${name}`);
  FS.rmdir(path);
}

async function start(compiled: WebAssembly.Module) {
  const wasm = await createModule({
    instantiateWasm: (imports, done) => {
      done(new WebAssembly.Instance(compiled, imports));
      return {};
    },
    print: (text) => print("output", text),
    printErr: (text) => print("error", text),
  });
  wasm.FS.createDevice("/dev", "replies", undefined, takeReplyByte);
  enterFolder(wasm, "/lua", luaFiles);
  enterFolder(wasm, "/work", {});
  return wasm;
}

function serve(wasm: Wasm, { kind, takes, rules }: Exclude<ToWorker, { wasm: unknown }>) {
  if (rules) {
    wasm.FS.chdir("/");
    removeTree(wasm, "/work");
    enterFolder(wasm, "/work", rules.files);
  }
  const request = luaLiteral({ kind, takes, rules: rules && { mods: rules.mods, plan: rules.plan } });
  wasm.FS.writeFile("/request.lua", `package.path = "/lua/?.lua" require("workbench.serve")(${request})`);
  if (!wasm._run_request()) throw new Error(printed.at(-1)?.text);
}

let started: Promise<Wasm>;

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  if ("wasm" in data) {
    started = start(data.wasm);
    return;
  }
  printed = [];
  try {
    serve(await started, data);
    send({ printed, ...lastReply });
  } catch (error) {
    // An exception has unwound C without its knowledge, so nothing in this worker can be trusted.
    send({ printed, failure: `Lua stopped: ${error instanceof Error ? error.message : error}`, is_fatal: true });
  }
};
