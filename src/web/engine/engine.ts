import workerScript from "gambeson:worker";
import type { ConsoleLine, FromWorker, Kind, Requests, Rules, ToWorker } from "./protocol";

// From file://, a browser starts only a classic worker that is made from a Blob.
const workerUrl = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));

async function compile() {
  const packed = Uint8Array.from(atob(document.getElementById("wasm")?.textContent ?? ""), (byte) =>
    byte.charCodeAt(0),
  );
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const compiled = compile();

export interface Reply<K extends Kind> {
  answer?: Requests[K]["gives"];
  failure?: string;
  printed: ConsoleLine[];
  stopped?: boolean;
}

interface Pending {
  resolve(reply: Reply<never>): void;
  onProgress?(share: number, part?: never): void;
}

/** A worker with Lua in it, which starts when it is needed and answers in order. */
export class Engine {
  private worker?: Promise<Worker>;
  private rules?: Rules;
  private pending: Pending[] = [];

  ask<K extends Kind>(
    kind: K,
    rules: Rules,
    takes: Requests[K]["takes"],
    onProgress?: (share: number, part?: Requests[K]["part"]) => void,
  ): Promise<Reply<K>> {
    const message: ToWorker = { kind, takes, rules: rules === this.rules ? undefined : rules };
    this.rules = rules;
    this.worker ??= this.start();
    this.worker.then(
      (worker) => worker.postMessage(message),
      (error) => this.end({ failure: `This browser cannot run the workbench: ${error}`, printed: [] }),
    );
    return new Promise((resolve) => this.pending.push({ resolve, onProgress }));
  }

  /** Ends what is running. A busy worker hears no message, so it is replaced. */
  stop() {
    if (this.pending.length > 0) this.close();
  }

  close() {
    this.end({ stopped: true, printed: [] });
  }

  private end(reply: Reply<never>) {
    this.worker?.then(
      (worker) => worker.terminate(),
      () => {},
    );
    this.worker = this.rules = undefined;
    for (const request of this.pending.splice(0)) request.resolve(reply);
  }

  private start() {
    const started = compiled.then((wasm) => {
      const worker = new Worker(workerUrl);
      worker.onmessage = ({ data }) => this.worker === started && this.hear(data);
      worker.postMessage({ wasm } satisfies ToWorker);
      return worker;
    });
    return started;
  }

  private hear(message: FromWorker) {
    if ("share" in message) this.pending[0]?.onProgress?.(message.share, message.part as never);
    else if (message.is_fatal) this.end(message as Reply<never>);
    else this.pending.shift()?.resolve(message as Reply<never>);
  }
}
