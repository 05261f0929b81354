const NEWLINE = 0x0a;
/** Several times the largest object that an API server accepts. */
const MAX_LINE_BYTES = 32 * 1024 * 1024;

/** Splits bytes into lines, wherever the chunks end. */
export class LineSplitter {
  private partial: Buffer[] = [];
  private partialBytes = 0;

  constructor(private readonly maxLineBytes = MAX_LINE_BYTES) {}

  /** True when the bytes so far end in the middle of a line. */
  get isMidLine(): boolean {
    return this.partialBytes > 0;
  }

  /** The lines that this chunk completes, without empty ones. */
  push(bytes: Uint8Array): Buffer[] {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const lines: Buffer[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const tail = chunk.subarray(start, end);
      const line = this.isMidLine ? Buffer.concat([...this.partial, tail]) : tail;
      if (line.length > 0) lines.push(line);
      this.partial = [];
      this.partialBytes = 0;
      start = end + 1;
    }
    if (start < chunk.length) {
      this.partial.push(chunk.subarray(start));
      this.partialBytes += chunk.length - start;
      if (this.partialBytes > this.maxLineBytes)
        throw new RangeError(`a watch event exceeds ${this.maxLineBytes} bytes`);
    }
    return lines;
  }
}
