const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
}
/** Some pages link to web fonts. Without this, only a browser that is online would wait for them. */
const LOOPBACK_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"

/** @param {string} extension */
export function headersFor(extension) {
  return {
    'content-type': TYPES[extension] ?? 'application/octet-stream',
    'content-security-policy': LOOPBACK_ONLY,
    'cache-control': extension === '.html' ? 'no-store' : 'max-age=3600',
  }
}
