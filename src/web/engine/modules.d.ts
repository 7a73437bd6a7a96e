// The modules that build/page.js supplies.

interface Wasm {
  FS: typeof FS & {
    mkdirTree(path: string): void;
    createDevice(folder: string, name: string, input: undefined, output: (byte: number) => void): void;
  };
  _run_request(): number;
}

declare module "gambeson:wasm-loader" {
  export default function createModule(options: Partial<EmscriptenModule>): Promise<Wasm>;
}

declare module "gambeson:lua" {
  const files: Record<string, string>;
  export default files;
}

declare module "gambeson:worker" {
  const script: string;
  export default script;
}
