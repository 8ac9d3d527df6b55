/** Compiles the library. Each call gives an instance with its own memory. */
export function load(): Promise<Swarlife>;

export interface Swarlife {
  /** Reads the content of a file in any format, gzipped or not, an apgcode or a built-in name. */
  open(content: string | Uint8Array | ArrayBuffer, options?: OpenOptions): Promise<Universe>;
}

export interface OpenOptions {
  /** Replaces the file's rule and grid. A rule file may follow, from a line `@RULE` on. */
  rule?: string;
  /** Default: `auto`. */
  engine?: string;
  /** A ceiling in bytes. The default, and the most, is 2 GiB. */
  memory?: number;
}

export interface Box {
  x: bigint;
  y: bigint;
  width: bigint;
  height: bigint;
}

export interface Progress {
  /** The last complete generation. */
  generation: bigint;
  fraction: number;
}

/** A pattern that evolves under a rule. The work is done on the calling thread. */
export interface Universe {
  /**
   * `keepGoing` is called about 50 times a second, and must not use the universe. If it returns
   * false, so does this. After that, or after an error, the last complete generation is kept.
   */
  advance(generations: bigint | number, keepGoing?: (progress: Progress) => boolean | void): Promise<boolean>;
  readonly generation: bigint;
  readonly population: bigint;
  /** Null without live cells. */
  readonly boundingBox: Box | null;
  /** As `swarlife run --hash` prints it. */
  readonly hash: string;
  readonly rule: string;
  /** The engine that holds the cells now. */
  readonly engine: string;
  /** What the reader had to say about the file. */
  readonly warnings: string[];
  /** The content of a file. Default: RLE. */
  text(format?: "rle" | "mc" | "cells" | "lif"): string;
  /** What `swarlife identify --json` prints. */
  identify(): Promise<Record<string, unknown>>;
  /** Frees its memory now, and not when it is collected. */
  close(): void;
}
