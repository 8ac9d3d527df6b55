// What universe_binding.cpp and viewer_binding.cpp export.

declare module "built/core.wasm.gz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "built/core.js" {
  export interface CoreUniverse {
    open(content: Uint8Array | string, rule: string, engine: string, memory: number): string[] | Error;
    advance(count: string, keepGoing: (generation: string, fraction: number) => boolean): boolean | Error;
    generation(): string;
    rule(): string;
    engine(): string;
    population(): string | Error;
    hash(): string | Error;
    boundingBox(): string[] | null | Error;
    text(suffix: string): string | Error;
    identity(): string | Error;
    delete(): void;
  }

  export interface CoreViewer {
    answer(method: string, route: string, parameters: string[][], body: Uint8Array | string):
      { status: number; pieces: Uint8Array<ArrayBuffer>[] } | Error;
    state(): Uint8Array | Error;
    takeTurn(): number;
  }

  export default function createCore(options: { wasmBinary: Uint8Array }): Promise<{
    Universe: new () => CoreUniverse;
    Viewer: new (host: object, memory: number) => CoreViewer;
  }>;
}
