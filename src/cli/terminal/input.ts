import { buffer } from 'node:stream/consumers'

/** What is piped in, without a byte order mark. Windows PowerShell saves files as UTF-16. */
export async function pipedText(): Promise<string> {
  if (process.stdin.isTTY) return ''
  const bytes = await buffer(process.stdin)
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes)
}
