/** More than the 10 MiB at which a kubelet starts a new log file. */
const DEFAULT_MAX_BYTES = 16 * 1024 * 1024;

/** What a container has printed, up to a limit. It is decoded whole, since a chunk may end within a character. */
export class Output {
  private chunks: Uint8Array[] = [];
  private size = 0;

  constructor(
    private readonly what: string,
    private readonly maxBytes = DEFAULT_MAX_BYTES,
  ) {
    if (!(maxBytes > 0)) throw new RangeError(`maxBytes must be above 0, not ${maxBytes}`);
  }

  get isEmpty(): boolean {
    return this.size === 0;
  }

  add(chunk: Uint8Array): void {
    this.size += chunk.length;
    if (this.size > this.maxBytes)
      throw new RangeError(`${this.what} exceeds the limit of ${this.maxBytes} bytes (maxBytes)`);
    this.chunks.push(chunk);
  }

  /** Empties it. */
  take(): string {
    const text = Buffer.concat(this.chunks, this.size).toString();
    [this.chunks, this.size] = [[], 0];
    return text;
  }
}
