export async function* upTo(maxBytes: number, chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw new Error(`it is larger than the limit of ${maxBytes} bytes`);
    yield chunk;
  }
}
