/** Servers often mislabel an icon, or answer with a page, so its first bytes decide. */
const SIGNATURES: [RegExp, string][] = [
  [/^89504e47/, 'png'],
  [/^00000100/, 'x-icon'],
  [/^47494638/, 'gif'],
  [/^ffd8ff/, 'jpeg'],
  [/^52494646.{8}57454250/, 'webp'],
]

/** A data URL, which only a sandboxed window decodes. Missing if the bytes are no picture. */
export function iconUrl(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 12)
  const text = bytes.toString('utf8', 0, 1000)
  const isSvg = text.includes('<svg') && !/<html|<!doctype html/i.test(text)
  const type = SIGNATURES.find(([pattern]) => pattern.test(start))?.[1] ?? (isSvg ? 'svg+xml' : undefined)
  return type && `data:image/${type};base64,${bytes.toString('base64')}`
}
