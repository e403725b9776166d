/** A failure whose message tells the user all they need, so it is shown without a stack. */
export class SetupError extends Error {}

/**
 * Writes to stderr: stdout belongs to `errand run --json` and `errand mcp`.
 * @param {string} message
 */
export function say(message) {
  console.error(message)
}

/**
 * @param {unknown} error
 * @returns {never}
 */
export function exitWithError(error) {
  console.error(error instanceof SetupError ? error.message : error)
  process.exit(1)
}
